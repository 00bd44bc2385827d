// Package lbfgs minimises smooth functions by the limited-memory BFGS method.
// Unlike gonum's, it takes a preconditioner, and links no compiler tools.
package lbfgs

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/kernel"
)

const (
	memory = 8
	// window is how many steps progress is judged over, since single steps vary.
	window = 5
	// armijo is the share of the promised decrease that a step must deliver.
	armijo = 1e-4
)

// A Problem is a function to minimise.
type Problem struct {
	// Evaluate returns the value at x and fills in the gradient.
	Evaluate func(x, gradient []float64) (float64, error)
	// Precondition multiplies v by a rough, positive definite inverse of the Hessian.
	Precondition func(v []float64)
	// Settled reports whether a fall to value, of the given mean size per step,
	// is small enough to stop at.
	Settled       func(value, fall float64) bool
	MaxIterations int
	// Progress, if set, is told the share of MaxIterations taken.
	Progress func(fraction float64)
}

// An Outcome says how a search ended.
type Outcome struct {
	Value      float64
	Iterations int
	Converged  bool
}

// A pair is one step, and the change of gradient over it.
type pair struct {
	step, change      []float64
	curvature, weight float64
}

// Minimize moves x downhill. The value never rises.
func Minimize(p Problem, x []float64) (Outcome, error) {
	n := len(x)
	gradient, trial, trialGradient, direction := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	value, err := p.Evaluate(x, gradient)
	if err != nil {
		return Outcome{}, err
	}
	var history []pair
	values := []float64{value}
	for iteration := range p.MaxIterations {
		descend(direction, gradient, history, p.Precondition, trial)
		slope, length, next := kernel.Dot(direction, gradient), 1.0, value
		for tries := 0; ; tries++ {
			if !(slope < 0) || tries == 30 { // only rounding errors are left
				return Outcome{value, iteration, true}, nil
			}
			floats.AddScaledTo(trial, x, length, direction)
			if next, err = p.Evaluate(trial, trialGradient); err != nil {
				return Outcome{}, err
			}
			if next <= value+armijo*length*slope {
				break
			}
			shrink := 0.1
			if parabola := -slope * length / (2 * (next - value - slope*length)); parabola > shrink {
				shrink = min(parabola, 0.5)
			}
			length *= shrink
		}
		history = remember(history, x, trial, gradient, trialGradient)
		copy(x, trial)
		gradient, trialGradient, value = trialGradient, gradient, next
		if values = append(values, value); len(values) > window && p.Settled(value, (values[len(values)-1-window]-value)/window) {
			return Outcome{value, iteration + 1, true}, nil
		}
		if p.Progress != nil {
			p.Progress(float64(iteration+1) / float64(p.MaxIterations))
		}
	}
	return Outcome{value, p.MaxIterations, false}, nil
}

// descend sets direction to minus the estimated inverse Hessian times gradient.
func descend(direction, gradient []float64, history []pair, precondition func([]float64), scratch []float64) {
	floats.ScaleTo(direction, -1, gradient)
	for i := range slices.Backward(history) {
		h := &history[i]
		h.weight = kernel.Dot(h.step, direction) / h.curvature
		kernel.AddScaled(direction, -h.weight, h.change)
	}
	precondition(direction)
	if len(history) > 0 {
		last := history[len(history)-1]
		copy(scratch, last.change)
		precondition(scratch)
		floats.Scale(last.curvature/kernel.Dot(scratch, last.change), direction)
	}
	for _, h := range history {
		kernel.AddScaled(direction, h.weight-kernel.Dot(h.change, direction)/h.curvature, h.step)
	}
}

// remember adds a step to the history. One along which the function curves down
// shows the history to be misleading, and clears it.
func remember(history []pair, from, to, gradientFrom, gradientTo []float64) []pair {
	var h pair
	if len(history) == memory {
		h = history[0]
		history = slices.Delete(history, 0, 1)
	} else {
		h = pair{step: make([]float64, len(from)), change: make([]float64, len(from))}
	}
	h.curvature = kernel.Dot(floats.SubTo(h.step, to, from), floats.SubTo(h.change, gradientTo, gradientFrom))
	if !(h.curvature > 0) {
		return history[:0]
	}
	return append(history, h)
}
