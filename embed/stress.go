package embed

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/lbfgs"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/internal/prefix"
	"github.com/skeleton/skeleton/metric"
)

// A stress is the weighted misfit of the distances between landmarks.
type stress struct {
	landmarks
	weight    func(i, j int, distance float64) float64
	names     []int32
	workers   int
	table     dense.Matrix
	weights   []float64 // under the diagonal, row by row, scaled so that ΣwD² is 1
	stiffness []float64 // twice the sum of each landmark's weights
	forces    forces
}

func newStress(ctx context.Context, workers int, l landmarks, weight func(i, j int, distance float64) float64, names []int32) (*stress, error) {
	n := len(l.rows)
	st := &stress{landmarks: l, weight: weight, names: names, workers: workers, table: l.among(ctx), weights: make([]float64, n*(n-1)/2)}
	totals, errs := make([]float64, n+1), make([]error, n)
	err := new(accumulator).add(ctx, workers, n, parallel.Grain(n), totals, func(_, lo, hi int, sum []float64) {
		for i := lo; i < hi; i++ {
			weights, distances := st.weightsOf(i), st.table.Row(i)[:i]
			if errs[i] = st.weigh(weights, l.rows[i], distances); errs[i] != nil {
				return
			}
			floats.Scale(l.mass[i], weights)
			for j, d := range distances {
				sum[n] += weights[j] * d * d
			}
			sum[i] += 2 * floats.Sum(weights)
			kernel.AddScaled(sum[:i], 2, weights)
		}
	})
	if err = cmp.Or(err, cmp.Or(errs...)); err != nil {
		return nil, err
	}
	st.stiffness = totals[:n]
	if !(totals[n]+floats.Sum(st.stiffness) <= math.MaxFloat64) {
		return nil, fmt.Errorf("%w: the weighted sum of the squared distances overflows; scale the weights down", metric.ErrRange)
	}
	// Dividing would overflow only if the distances were too short to fit at all.
	unit := ratio(1, totals[n])
	if !(unit*floats.Sum(st.stiffness) <= math.MaxFloat64) {
		unit = 0
	}
	floats.Scale(unit, st.stiffness)
	return st, parallel.For(ctx, workers, len(st.weights), parallel.Grain(1), func(_, lo, hi int) { floats.Scale(unit, st.weights[lo:hi]) })
}

func (st *stress) weightsOf(i int) []float64 { return st.weights[i*(i-1)/2:][:i] }

// weigh fills in the weights between a row and the first landmarks.
func (st *stress) weigh(weights []float64, row int32, distances []float64) error {
	copy(weights, st.mass)
	if st.weight == nil {
		return nil
	}
	for at, d := range distances {
		a, b := int(st.names[row]), int(st.names[st.rows[at]])
		w := st.weight(max(a, b), min(a, b), d)
		if !(w >= 0 && w <= math.MaxFloat64) {
			return fmt.Errorf("%w: the weight of rows %d and %d is %v; make it finite and not negative", metric.ErrOption, a, b, w)
		}
		weights[at] *= w
	}
	return nil
}

func (st *stress) evaluate(ctx context.Context, y dense.Matrix, gradient []float64, pressure float64) (float64, error) {
	value, err := st.forces.evaluate(ctx, st.workers, y, gradient, true, func(_, i int, squared []float64) float64 {
		return kernel.Misfit(squared, st.table.Row(i), st.weightsOf(i))
	})
	for i, stiffness := range st.stiffness {
		last := (i+1)*y.Cols - 1
		value += pressure * stiffness * y.Data[last] * y.Data[last] / 2
		gradient[last] += pressure * stiffness * y.Data[last]
	}
	return value, err
}

// minimize lowers the stress of y, plus a pressure on its last axis.
func (st *stress) minimize(ctx context.Context, s Settings, y dense.Matrix, pressure float64, steps int) (lbfgs.Outcome, error) {
	return lbfgs.Minimize(lbfgs.Problem{
		Evaluate: func(x, gradient []float64) (float64, error) {
			return st.evaluate(ctx, dense.View(x, y.Cols), gradient, pressure)
		},
		Precondition:  scaleRows(st.stiffness, y.Cols),
		Settled:       func(value, fall float64) bool { return fall <= stressTolerance*value+1e-18 },
		MaxIterations: steps,
		Progress:      s.Progress,
	}, y.Data)
}

// squeeze returns a start for the landmarks. It fits them with one axis too many,
// and presses that flat. Rows can pass over each other meanwhile, which avoids
// most of the local minima near the result of classical scaling.
func (st *stress) squeeze(ctx context.Context, s Settings) (y dense.Matrix, steps int, err error) {
	s.Dim++
	if y, err = (landmarks{rows: prefix.Rows(len(st.rows)), distance: st.table, mass: st.mass}).start(ctx, s); err != nil {
		return y, 0, err
	}
	pressures := []float64{0.03, 0.1, 0.3, 0.6, 1} // as shares of each row's stiffness
	for i, pressure := range pressures {
		stage := s.during(float64(i)/float64(len(pressures)), float64(i+1)/float64(len(pressures)))
		outcome, err := st.minimize(ctx, stage, y, pressure, squeezeSteps)
		if err != nil {
			return y, 0, err
		}
		steps += outcome.Iterations
	}
	return pick(y.Columns(0, s.Dim-1), prefix.Rows(y.Rows)), steps, nil
}

// placeRest puts the landmarks in y, and moves every other row to where it fits
// them best. Unless weights tell them apart, copies get the same place.
func (st *stress) placeRest(ctx context.Context, y, fitted dense.Matrix) error {
	n, landmark := len(st.rows), make([]bool, y.Rows)
	for i, row := range st.rows {
		if err := ctx.Err(); err != nil {
			return err
		}
		if first := slices.Index(st.table.Row(i), 0); st.weight == nil && first >= 0 {
			copy(fitted.Row(i), fitted.Row(first))
		}
		copy(y.Row(int(row)), fitted.Row(i))
		landmark[row] = true
	}
	axes := withOnes(fitted)
	return parallel.Try(ctx, st.workers, y.Rows, parallel.Grain(4*n), func(_, lo, hi int) error {
		distances, weights, slopes := make([]float64, n), make([]float64, n), dense.New(1, n)
		for row := lo; row < hi; row++ {
			if landmark[row] {
				continue
			}
			for i := range n {
				distances[i] = st.distance.Data[i*st.distance.Stride+row]
			}
			owner := st.owner[row]
			copy(y.Row(row), fitted.Row(int(owner)))
			if err := st.weigh(weights, int32(row), distances); err != nil {
				return err
			}
			if distances[owner] > 0 {
				majorize(y.Slice(row, row+1), axes, distances, weights, slopes)
			}
		}
		return nil
	})
}

// majorize moves one point to fit its distances to fixed ones, given as by
// withOnes. Each step goes past the least of the majorising parabola, but not to
// its far side, so it still lowers the stress.
func majorize(point, axes dense.Matrix, distances, weights []float64, slopes dense.Matrix) {
	const overshoot, steps = 1.7, 100
	dim, stride, last := point.Cols, overshoot*ratio(1, floats.Sum(weights)), math.Inf(1)
	for range steps {
		dense.SquaredDistances(slopes, point, axes.Slice(0, dim))
		misfit := kernel.Misfit(slopes.Data, distances, weights)
		if last-misfit <= 10*stressTolerance*misfit {
			return
		}
		last = misfit
		total := kernel.Dot(slopes.Data, axes.Row(dim))
		for axis, x := range point.Data {
			point.Data[axis] -= stride * (total*x - kernel.Dot(slopes.Data, axes.Row(axis)))
		}
	}
}
