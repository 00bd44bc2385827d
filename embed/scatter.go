package embed

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
)

// centredBlocks subtracts a centre from a few rows at a time, which keeps the
// digits of data far from the origin without a copy of it all.
type centredBlocks struct {
	x       dense.Matrix
	centre  []float64
	buffers []dense.Matrix // one for each worker
}

func newCentredBlocks(x dense.Matrix, centre []float64, workers int) centredBlocks {
	return centredBlocks{x, centre, make([]dense.Matrix, workers)}
}

// get returns up to blockRows rows, valid until the worker's next call.
func (c centredBlocks) get(worker, lo, hi int) dense.Matrix {
	if c.buffers[worker].Data == nil {
		// The padding keeps a column from crowding into one set of the cache.
		c.buffers[worker] = dense.New(min(blockRows, c.x.Rows), c.x.Cols+8).Columns(0, c.x.Cols)
	}
	block := c.buffers[worker].Slice(0, hi-lo)
	for i := range block.Rows {
		kernel.Subtract(block.Row(i), c.x.Row(lo+i), c.centre)
	}
	return block
}

// A scatter is the matrix XᵀX of centred points X.
type scatter struct {
	blocks  centredBlocks
	mean    []float64
	trace   float64
	matrix  dense.Matrix // empty unless it was formed
	workers int
	sums    accumulator
}

// newScatter finds the mean and the trace and, if asked, forms the matrix. It
// reads the points once, measuring from a rough mean and correcting afterwards.
func newScatter(ctx context.Context, workers int, x dense.Matrix, form bool) (*scatter, error) {
	dim, n, rough := x.Cols, float64(x.Rows), roughMean(x)
	c := &scatter{blocks: newCentredBlocks(x, rough, workers), workers: workers}
	moments := make([]float64, dim+1)
	if form {
		moments = make([]float64, dim+1+dim*dim)
	}
	ones := dense.View(slices.Repeat([]float64{1}, blockRows), blockRows)
	err := c.sum(ctx, moments, func(block dense.Matrix, sum []float64) {
		dense.AddProduct(dense.View(sum[:dim], dim), ones, block)
		if form {
			addUpperProduct(dense.View(sum[dim+1:], dim), block)
			return
		}
		for i := range block.Rows {
			sum[dim] += kernel.Dot(block.Row(i), block.Row(i))
		}
	})
	shift := moments[:dim]
	floats.Scale(1/n, shift)
	c.trace, c.matrix = moments[dim], dense.View(moments[dim+1:], dim)
	for i := range c.matrix.Rows {
		c.trace += c.matrix.Row(i)[i]
		kernel.AddScaled(c.matrix.Row(i), -n*shift[i], shift)
		for j := range i {
			c.matrix.Row(i)[j] = c.matrix.Row(j)[i]
		}
	}
	c.trace = max(0, c.trace-n*kernel.Dot(shift, shift))
	floats.Add(rough, shift)
	c.mean = rough
	return c, err
}

// roughMean averages some evenly spaced rows. It is exact for a constant column.
func roughMean(x dense.Matrix) []float64 {
	count, mean, offset := min(x.Rows, 32), slices.Clone(x.Row(0)), make([]float64, x.Cols)
	for i := range count {
		kernel.Subtract(offset, x.Row(i*(x.Rows/count)), x.Row(0))
		kernel.AddScaled(mean, 1/float64(count), offset)
	}
	return mean
}

// addUpperProduct adds xᵀx to sum, on and a little below the diagonal.
func addUpperProduct(sum, x dense.Matrix) {
	for lo := 0; lo < x.Cols; lo += kernel.TileWidth {
		hi := min(x.Cols, lo+kernel.TileWidth)
		dense.AddTransposedProduct(sum.Slice(lo, hi).Columns(lo, x.Cols), x.Columns(lo, hi), x.Columns(lo, x.Cols))
	}
}

// sum adds to total what body makes of each block of rows.
func (c *scatter) sum(ctx context.Context, total []float64, body func(block dense.Matrix, sum []float64)) error {
	return c.sums.add(ctx, c.workers, c.blocks.x.Rows, blockRows, total, func(worker, lo, hi int, sum []float64) {
		body(c.blocks.get(worker, lo, hi), sum)
	})
}

// multiplier returns the function that applies the matrix to rows.
func (c *scatter) multiplier(ctx context.Context) func(dst, src dense.Matrix) error {
	if c.matrix.Rows > 0 {
		return multiplier(ctx, c.workers, c.matrix)
	}
	return func(dst, src dense.Matrix) error {
		if src.Rows == 0 {
			return nil
		}
		columns := src.Transpose()
		return c.sum(ctx, dst.Data, func(block dense.Matrix, sum []float64) {
			scores := dense.New(block.Rows, src.Rows)
			dense.AddProduct(scores, block, columns)
			dense.AddTransposedProduct(dense.View(sum, dst.Cols), scores, block)
		})
	}
}
