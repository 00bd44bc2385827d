package lbfgs

import (
	"math"
	"testing"
)

func TestRosenbrock(t *testing.T) {
	for steps, converges := range map[int]bool{3: false, 200: true} {
		x := []float64{-1.2, 1}
		outcome, err := Minimize(Problem{
			Evaluate: func(x, gradient []float64) (float64, error) {
				a, b := 1-x[0], x[1]-x[0]*x[0]
				gradient[0], gradient[1] = -2*a-400*x[0]*b, 200*b
				return a*a + 100*b*b, nil
			},
			Precondition:  func([]float64) {},
			Settled:       func(_, fall float64) bool { return fall < 1e-16 },
			MaxIterations: steps,
		}, x)
		if arrived := math.Hypot(x[0]-1, x[1]-1) < 1e-6; err != nil || arrived != converges || outcome.Converged != converges {
			t.Errorf("%d steps end at %v with %+v, %v", steps, x, outcome, err)
		}
	}
}
