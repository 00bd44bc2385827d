package embed

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/eigen"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
)

// negligible is the share of the largest variance below which an axis holds only
// rounding errors.
const negligible = 1e-13

// scale runs classical scaling on the landmarks, and places every row by its
// squared distances to them.
func (l landmarks) scale(ctx context.Context, s Settings, tolerance float64) (layout, error) {
	count := len(l.rows)
	gram, means, roots := dense.New(count, count), make([]float64, count), make([]float64, count)
	for i := 0; i < count && ctx.Err() == nil; i++ {
		row := gram.Row(i)
		gather(row, l.distance.Row(i), l.rows)
		floats.Mul(row, row)
		means[i], roots[i] = kernel.Dot(row, l.mass), math.Sqrt(l.mass[i])
	}
	grand := kernel.Dot(means, l.mass)
	for i := 0; i < count && ctx.Err() == nil; i++ {
		row := gram.Row(i)
		for j, squared := range row {
			row[j] = (means[i] + means[j] - grand - squared) / 2 * roots[i] * roots[j]
		}
	}
	pairs, err := eigen.Solve(ctx, eigen.Problem{
		N: count, K: s.Dim, Apply: multiplier(ctx, s.Workers, gram),
		Tolerance: tolerance, MaxIterations: eigenIterations, Seed: s.Seed, Workers: s.Workers,
	})
	if err != nil {
		return layout{}, err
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
	centreRows(axes)
	for axis := range weights.Rows {
		eigen.Orient(axes.Row(axis))
	}
	return layout{r, axes.Transpose()}, err
}

// stress compares the distances from the landmarks with those in y.
func (l landmarks) stress(ctx context.Context, workers int, y dense.Matrix) (float64, error) {
	var sums [2]float64
	err := new(accumulator).add(ctx, workers, len(l.rows), parallel.Grain(8*y.Rows), sums[:], func(_, lo, hi int, sum []float64) {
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

// multiplier returns the function that applies a symmetric matrix to rows.
func multiplier(ctx context.Context, workers int, matrix dense.Matrix) func(dst, src dense.Matrix) error {
	return func(dst, src dense.Matrix) error {
		return parallel.For(ctx, workers, matrix.Rows, parallel.Grain(matrix.Cols*src.Rows), func(_, lo, hi int) {
			for j := lo; j < hi; j++ {
				for i := range src.Rows {
					dst.Row(i)[j] += kernel.Dot(matrix.Row(j), src.Row(i))
				}
			}
		})
	}
}
