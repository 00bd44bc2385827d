package embed

import (
	"context"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
)

// A pairCost is the part of a cost that belongs to row i. It is given the squared
// output distances from row i, and replaces each by the derivative of that part
// with respect to it.
type pairCost func(worker, i int, squared []float64) float64

// forces differentiates any cost that depends on the output through the
// distances of its pairs. The zero value is ready, and keeps its storage.
type forces struct {
	tiles []dense.Matrix // one for each worker
	sums  accumulator
}

// evaluate returns the cost of y, and fills in its gradient. If triangular, the
// part of row i covers only the rows before it.
func (f *forces) evaluate(ctx context.Context, workers int, y dense.Matrix, gradient []float64, triangular bool, cost pairCost) (float64, error) {
	const batch = 4
	n, dim := y.Rows, y.Cols
	axes := withOnes(y)
	if f.tiles == nil {
		f.tiles = make([]dense.Matrix, workers)
	}
	// With slopes c, the gradient at i is 2 Σ (c_ij + c_ji)(y_i - y_j). Both sums
	// are products of c with the axes, the row of ones giving the factor on y_i.
	total := make([]float64, (dim+1)*n+1)
	err := f.sums.add(ctx, workers, n, batch*parallel.Grain(16*n), total, func(worker, from, to int, sum []float64) {
		if f.tiles[worker].Data == nil {
			f.tiles[worker] = dense.New(batch, n)
		}
		for lo := from; lo < to; lo += batch {
			hi, width := min(to, lo+batch), n
			if triangular {
				width = min(n, dense.Padded(hi))
			}
			tile := f.tiles[worker].Slice(0, hi-lo).Columns(0, width)
			dense.SquaredDistances(tile, y.Slice(lo, hi), axes.Slice(0, dim).Columns(0, width))
			for i := lo; i < hi; i++ {
				slopes := tile.Row(i - lo)
				if triangular {
					slopes = slopes[:i]
				}
				sum[len(sum)-1] += cost(worker, i, slopes)
				for axis := range dim + 1 {
					sum[axis*n+i] += kernel.Dot(slopes, axes.Row(axis))
					kernel.AddScaled(sum[axis*n:][:len(slopes)], axes.Row(axis)[i], slopes)
				}
			}
		}
	})
	for i := range n {
		for axis, x := range y.Row(i) {
			gradient[i*dim+axis] = 2 * (total[dim*n+i]*x - total[axis*n+i])
		}
	}
	return total[len(total)-1], err
}

// withOnes returns the columns of y as rows, followed by a row of ones.
func withOnes(y dense.Matrix) dense.Matrix {
	axes := dense.New(y.Cols+1, y.Rows)
	for i := range y.Rows {
		for axis, x := range y.Row(i) {
			axes.Data[axis*y.Rows+i] = x
		}
		axes.Data[y.Cols*y.Rows+i] = 1
	}
	return axes
}

// scaleRows returns a preconditioner that divides each row of a vector by its stiffness.
func scaleRows(stiffness []float64, dim int) func(v []float64) {
	return func(v []float64) {
		for at := range v {
			v[at] = ratio(v[at], stiffness[at/dim])
		}
	}
}
