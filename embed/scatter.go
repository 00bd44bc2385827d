package embed

import (
	"context"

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
		c.buffers[worker] = dense.New(min(blockRows, c.x.Rows), c.x.Cols)
	}
	block := c.buffers[worker].Slice(0, hi-lo)
	copy(block.Data, c.x.Slice(lo, hi).Data)
	for i := range block.Rows {
		kernel.AddScaled(block.Row(i), -1, c.centre)
	}
	return block
}

// A scatter is the matrix XᵀX of centred points X.
type scatter struct {
	blocks  centredBlocks
	mean    []float64
	trace   float64
	workers int
	sums    accumulator
}

func newScatter(ctx context.Context, workers int, x dense.Matrix) (*scatter, error) {
	// Measuring from the first row makes the mean of a constant column exact.
	c := &scatter{blocks: newCentredBlocks(x, x.Row(0), workers), workers: workers}
	moments := make([]float64, x.Cols+1)
	err := c.sum(ctx, moments, func(block dense.Matrix, sum []float64) {
		for i := range block.Rows {
			kernel.AddScaled(sum[:x.Cols], 1, block.Row(i))
		}
		sum[x.Cols] += kernel.Dot(block.Data, block.Data)
	})
	c.mean = moments[:x.Cols:x.Cols]
	floats.Scale(1/float64(x.Rows), c.mean)
	c.trace = max(0, moments[x.Cols]-float64(x.Rows)*kernel.Dot(c.mean, c.mean))
	floats.Add(c.mean, x.Row(0))
	c.blocks.centre = c.mean
	return c, err
}

// sum adds to total what body makes of each block of rows.
func (c *scatter) sum(ctx context.Context, total []float64, body func(block dense.Matrix, sum []float64)) error {
	return c.sums.add(ctx, c.workers, c.blocks.x.Rows, blockRows, total, func(worker, lo, hi int, sum []float64) {
		body(c.blocks.get(worker, lo, hi), sum)
	})
}

// matrix forms the matrix, computing little more than its upper triangle.
func (c *scatter) matrix(ctx context.Context) (dense.Matrix, error) {
	const band = 8
	dim := len(c.mean)
	total := dense.New(dim, dim)
	err := c.sum(ctx, total.Data, func(block dense.Matrix, sum []float64) {
		for lo := 0; lo < dim; lo += band {
			hi := min(dim, lo+band)
			dense.AddTransposedProduct(dense.View(sum, dim).Slice(lo, hi).Columns(lo, dim), block.Columns(lo, hi), block.Columns(lo, dim))
		}
	})
	for i := range dim {
		for j := range i {
			total.Row(i)[j] = total.Row(j)[i]
		}
	}
	return total, err
}

// multiplier returns the function that applies the matrix without forming it.
func (c *scatter) multiplier(ctx context.Context) func(dst, src dense.Matrix) error {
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
