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
	"github.com/skeleton/skeleton/metric"
)

const (
	// stressTolerance is the share of the stress that a step must remove.
	stressTolerance  = 1e-5
	stressIterations = 500
	// stressPairs bounds the table of distances that the default keeps.
	stressPairs = 25_000_000
)

// SMACOF is weighted stress MDS. It minimises Σw(d-D)² / ΣwD², its cost, over
// the output distances d and input distances D of all pairs. It starts from
// [MDS], and hastens de Leeuw's majorisation steps with L-BFGS.
type SMACOF struct {
	Settings
	// Weight, if set, gives the weight of rows i > j, at the given distance; 0
	// leaves the pair out. It may be called from several goroutines at once.
	Weight func(i, j int, distance float64) float64
	// MaxIterations bounds the steps; 0 means 500.
	MaxIterations int
	// Landmarks is how many rows are fitted to each other. Each other row is then
	// fitted to them, and the cost covers the landmarks alone. The default is all
	// up to 5,000 rows, and beyond that 25 million / rows, but at least 64.
	Landmarks int
	// Geodesic, if set, measures distances along that graph.
	Geodesic *Neighborhood
}

// Embed implements [Method].
func (m SMACOF) Embed(ctx context.Context, space metric.Space) (*Result, error) {
	return m.embed(ctx, space, alongPaths)
}

// Sammon is Sammon's mapping (1969): [SMACOF] with weights 1/D, which favour the
// short distances. Its cost is Sammon's error, Σ(d-D)²/D / ΣD. The fields are
// those of SMACOF.
type Sammon struct {
	Settings
	MaxIterations int
	Landmarks     int
	Geodesic      *Neighborhood
}

// Embed implements [Method].
func (m Sammon) Embed(ctx context.Context, space metric.Space) (*Result, error) {
	inverse := func(_, _ int, distance float64) float64 { return ratio(1, distance) }
	return SMACOF{m.Settings, inverse, m.MaxIterations, m.Landmarks, m.Geodesic}.embed(ctx, space, alongDistinctPaths)
}

func (m SMACOF) embed(ctx context.Context, space metric.Space, route func(context.Context, Settings, metric.Space, *Neighborhood, spaceMethod) (*Result, error)) (*Result, error) {
	s, err := m.Resolve(space)
	if err = cmp.Or(err, notNegative(field{"MaxIterations", float64(m.MaxIterations)}, field{"Landmarks", float64(m.Landmarks)})); err != nil {
		return nil, err
	}
	return route(ctx, s, space, m.Geodesic, func(s Settings, space metric.Space, names []int32) (*Result, error) {
		l, err := chooseLandmarks(ctx, s.during(0, 0.2), space, cmp.Or(m.Landmarks, max(stressPairs/space.Len(), 64, 3*s.Dim)))
		if err != nil {
			return nil, err
		}
		y, err := l.start(ctx, s)
		if err != nil {
			return nil, err
		}
		st, err := newStress(ctx, s.Workers, l, m.Weight, names)
		if err != nil {
			return nil, err
		}
		fitted := pick(y, l.rows)
		outcome, err := lbfgs.Minimize(lbfgs.Problem{
			Evaluate: func(x, gradient []float64) (float64, error) {
				return st.evaluate(ctx, dense.View(x, s.Dim), gradient)
			},
			Precondition:  scaleRows(st.stiffness, s.Dim),
			Settled:       func(value, fall float64) bool { return fall <= stressTolerance*value+1e-18 },
			MaxIterations: cmp.Or(m.MaxIterations, stressIterations),
			Progress:      s.during(0.2, 0.9).Progress,
		}, fitted.Data)
		if err != nil {
			return nil, err
		}
		if err := st.placeRest(ctx, y, fitted); err != nil {
			return nil, err
		}
		return s.finish(Result{Cost: outcome.Value, Iterations: outcome.Iterations, Converged: outcome.Converged, Landmarks: l.count()}, y)
	})
}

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
	st := &stress{landmarks: l, weight: weight, names: names, workers: workers, table: l.among(), weights: make([]float64, n*(n-1)/2)}
	totals, errs := make([]float64, n+1), make([]error, n)
	err := new(accumulator).add(ctx, workers, n, grainFor(n), totals, func(_, lo, hi int, sum []float64) {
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
	st.stiffness = totals[:n]
	floats.Scale(ratio(1, totals[n]), st.weights)
	floats.Scale(ratio(1, totals[n]), st.stiffness)
	return st, cmp.Or(err, cmp.Or(errs...))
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

func (st *stress) evaluate(ctx context.Context, y dense.Matrix, gradient []float64) (float64, error) {
	return st.forces.evaluate(ctx, st.workers, y, gradient, true, func(_, i int, squared []float64) float64 {
		return kernel.Misfit(squared, st.table.Row(i), st.weightsOf(i))
	})
}

// placeRest puts the landmarks in y, and moves every other row to where it fits
// them best. Unless weights tell them apart, copies get the same place.
func (st *stress) placeRest(ctx context.Context, y, fitted dense.Matrix) error {
	n, landmark := len(st.rows), make([]bool, y.Rows)
	for i, row := range st.rows {
		if first := slices.Index(st.table.Row(i), 0); st.weight == nil && first >= 0 {
			copy(fitted.Row(i), fitted.Row(first))
		}
		copy(y.Row(int(row)), fitted.Row(i))
		landmark[row] = true
	}
	axes, errs := withOnes(fitted), make([]error, y.Rows)
	err := parallel.For(ctx, st.workers, y.Rows, grainFor(4*n), func(_, lo, hi int) {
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
			if errs[row] = st.weigh(weights, int32(row), distances); errs[row] == nil && distances[owner] > 0 {
				majorize(y.Slice(row, row+1), axes, distances, weights, slopes)
			}
		}
	})
	return cmp.Or(err, cmp.Or(errs...))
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
