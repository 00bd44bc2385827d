package embed

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/eigen"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// negligible is the share of the largest variance below which an axis holds only
// rounding errors.
const negligible = 1e-13

// MDS is classical multidimensional scaling (Torgerson 1952) and its landmark
// form (de Silva and Tenenbaum 2004). Each landmark is weighted by the number of
// rows nearest to it, so that the two forms nearly agree.
//
// Its cost is the stress, √(Σ(d-D)² / ΣD²), of output distances d against input
// distances D, over the pairs of a landmark and a row. It is 0 if every distance
// is kept, and 0.1 if they are off by about a tenth.
type MDS struct {
	Settings
	// Landmarks is how many rows the others are placed from. The method is
	// classical if that is all of them. The default is all up to 2,000 rows, and
	// beyond that 256, falling to 32 for half a million, but at least 3 × Dim.
	Landmarks int
	// Geodesic, if set, measures distances along that graph, as [Isomap] does.
	Geodesic *Neighborhood
}

// Embed implements [Method].
func (m MDS) Embed(ctx context.Context, space metric.Space) (*Result, error) {
	s, err := m.Resolve(space)
	if err = cmp.Or(err, notNegative(field{"Landmarks", float64(m.Landmarks)})); err != nil {
		return nil, err
	}
	return alongPaths(ctx, s, space, m.Geodesic, func(s Settings, space metric.Space, _ []int32) (*Result, error) {
		return m.embed(ctx, s, space)
	})
}

func (m MDS) embed(ctx context.Context, s Settings, space metric.Space) (*Result, error) {
	l, err := chooseLandmarks(ctx, s.during(0, 0.8), space, cmp.Or(m.Landmarks, defaultLandmarks(space.Len(), s.Dim)))
	if err != nil {
		return nil, err
	}
	y, r, err := l.scale(ctx, s, eigenTolerance)
	if err != nil {
		return nil, err
	}
	if r.Cost, err = l.stress(ctx, s.Workers, y); err != nil {
		return nil, err
	}
	return s.finish(r, y)
}

// EmbedGraph places the rows of g by the lengths of the shortest paths between
// them. Each component is embedded alone, with Landmarks of its own, and all are
// laid side by side along the first two axes, without overlap. The cost and the
// eigenvalues are then means over the components, weighted by their pairs.
func (m MDS) EmbedGraph(ctx context.Context, g *neighbors.Graph) (*Result, error) {
	m.Geodesic = &Neighborhood{Graph: g}
	return m.Embed(ctx, pathSpace{g})
}

// Isomap is [MDS] on the lengths of the shortest paths through a neighbour graph
// (Tenenbaum, de Silva and Langford 2000). It unrolls a sheet that is bent but
// not stretched. Its cost and its landmarks are those of MDS.
type Isomap struct {
	Settings
	Neighborhood
	Landmarks int
}

// Embed implements [Method].
func (m Isomap) Embed(ctx context.Context, space metric.Space) (*Result, error) {
	return MDS{m.Settings, m.Landmarks, &m.Neighborhood}.Embed(ctx, space)
}

func defaultLandmarks(n, dim int) int {
	if n <= 2000 {
		return n
	}
	return max(min(256, 16e6/n), 32, 3*dim)
}

// scale runs classical scaling on the landmarks, and places every row by its
// squared distances to them.
func (l landmarks) scale(ctx context.Context, s Settings, tolerance float64) (dense.Matrix, Result, error) {
	table, count := l.among(), len(l.rows)
	gram := dense.New(count, count)
	means, roots := make([]float64, count), make([]float64, count)
	for i := range count {
		floats.MulTo(gram.Row(i), table.Row(i), table.Row(i))
		means[i], roots[i] = kernel.Dot(gram.Row(i), l.mass), math.Sqrt(l.mass[i])
	}
	grand := kernel.Dot(means, l.mass)
	for i := range count {
		row := gram.Row(i)
		for j, squared := range row {
			row[j] = (means[i] + means[j] - grand - squared) / 2 * roots[i] * roots[j]
		}
	}
	pairs, err := eigen.Solve(ctx, eigen.Problem{
		N: count, K: s.Dim, Apply: multiplier(ctx, s.Workers, gram),
		Tolerance: tolerance, MaxIterations: eigenIterations, Seed: s.Seed,
	})
	if err != nil {
		return dense.Matrix{}, Result{}, err
	}
	r := Result{Iterations: pairs.Iterations, Converged: pairs.Converged, Landmarks: l.count(), Eigenvalues: make([]float64, s.Dim)}
	n := l.distance.Cols
	weights := dense.New(len(pairs.Values), count)
	for axis, value := range pairs.Values {
		if value > negligible*pairs.Values[0] && value > 0 {
			r.Eigenvalues[axis] = value * float64(n) / float64(n-1)
			w := floats.MulTo(weights.Row(axis), pairs.Vectors.Row(axis), roots)
			kernel.AddScaled(w, -floats.Sum(w), l.mass) // exactly blind to a common offset
			floats.Scale(-0.5/math.Sqrt(value), w)
		}
	}
	axes := dense.New(s.Dim, n)
	const grain = 256
	squares := make([]dense.Matrix, s.Workers)
	err = parallel.For(ctx, s.Workers, n, grain, func(worker, lo, hi int) {
		if squares[worker].Data == nil {
			squares[worker] = dense.New(count, min(n, grain))
		}
		block := squares[worker].Columns(0, hi-lo)
		for i := range count {
			to := block.Row(i)
			for j, d := range l.distance.Row(i)[lo:hi] {
				to[j] = d*d - means[i]
			}
		}
		dense.AddProduct(axes.Slice(0, weights.Rows).Columns(lo, hi), weights, block)
	})
	for axis := range weights.Rows {
		floats.AddConst(-floats.Sum(axes.Row(axis))/float64(n), axes.Row(axis))
		eigen.Orient(axes.Row(axis))
	}
	return axes.Transpose(), r, err
}

// stress compares the distances from the landmarks with those in y.
func (l landmarks) stress(ctx context.Context, workers int, y dense.Matrix) (float64, error) {
	var sums [2]float64
	err := new(accumulator).add(ctx, workers, len(l.rows), grainFor(8*y.Rows), sums[:], func(_, lo, hi int, sum []float64) {
		for i := lo; i < hi; i++ {
			from, wanted, misfit := y.Row(int(l.rows[i])), l.distance.Row(i), 0.0
			for j, want := range wanted {
				off := math.Sqrt(kernel.SquaredDistance(from, y.Row(j))) - want
				misfit += off * off
			}
			sum[0] += l.mass[i] * misfit
			sum[1] += l.mass[i] * kernel.Dot(wanted, wanted)
		}
	})
	return math.Sqrt(ratio(sums[0], sums[1])), err
}

// ratio is a/b, or 0 if b is.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}
