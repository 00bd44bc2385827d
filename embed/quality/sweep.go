package quality

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/pairwise"
	"github.com/skeleton/skeleton/internal/parallel"
)

// rows returns the rows to judge, rising.
func (c *comparison) rows() []int32 {
	rows := make([]int32, c.n)
	for i := range rows {
		rows[i] = int32(i)
	}
	if c.sample == 0 || c.sample >= c.n {
		return rows
	}
	rand.New(rand.NewPCG(c.seed, 1)).Shuffle(c.n, func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	return slices.Sorted(slices.Values(rows[:c.sample]))
}

// sweep calls visit for each rows[i], with its squared distances to the other
// rows, in their order, in the input and in the output.
func (c *comparison) sweep(ctx context.Context, rows []int32, visit func(worker, i int, in, out []float64)) error {
	rulers := [2]*pairwise.Ruler{pairwise.New(c.input), pairwise.New(c.output)}
	batch := max(rulers[0].Batch(), rulers[1].Batch())
	buffers, errs := make([][2]dense.Matrix, c.workers), make([]error, (len(rows)+batch-1)/batch)
	var failed atomic.Bool
	err := parallel.For(ctx, c.workers, len(rows), batch, func(worker, lo, hi int) {
		if failed.Load() {
			return
		}
		tables := &buffers[worker]
		for side, ruler := range rulers {
			if tables[side].Data == nil {
				tables[side] = dense.New(batch, c.n)
			}
			if errs[lo/batch] = ruler.Squared(ctx, rows[lo:hi], tables[side].Slice(0, hi-lo)); errs[lo/batch] != nil {
				failed.Store(true)
				return
			}
		}
		for i := lo; i < hi && ctx.Err() == nil; i++ {
			self := int(rows[i])
			visit(worker, i, slices.Delete(tables[0].Row(i-lo), self, self+1), slices.Delete(tables[1].Row(i-lo), self, self+1))
		}
		if worker == 0 {
			c.progress(float64(lo) / float64(len(rows)))
		}
	})
	if err = cmp.Or(err, cmp.Or(errs...)); err == nil {
		c.progress(1)
	}
	return err
}

// ratio is a/b, or 0 if b is.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}
