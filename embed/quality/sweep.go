package quality

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/pairwise"
	"github.com/skeleton/skeleton/internal/parallel"
)

// A tally gathers one measure during a sweep.
type tally interface {
	// add takes the squared distances from the i-th row judged to the other rows,
	// in their order, in the input and in the output. It must not change them.
	add(worker, i int, in, out []float64)
}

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

// sweep measures from each of rows once, and adds it to every tally.
func (c *comparison) sweep(ctx context.Context, rows []int32, tallies ...tally) error {
	input, inputErr := pairwise.New(ctx, c.input)
	output, outputErr := pairwise.New(ctx, c.output)
	if err := cmp.Or(inputErr, outputErr); err != nil {
		return err
	}
	batch := min(max(input.Batch(), output.Batch()), len(rows))
	if err := c.reserve(batch, c.n, "use fewer rows"); err != nil {
		return err
	}
	buffers := make([][2]dense.Matrix, c.workers)
	err := parallel.Try(ctx, c.workers, len(rows), batch, func(worker, lo, hi int) error {
		tables := &buffers[worker]
		for side, ruler := range [2]*pairwise.Ruler{input, output} {
			if tables[side].Data == nil {
				tables[side] = dense.New(batch, c.n)
			}
			if err := ruler.Squared(ctx, rows[lo:hi], tables[side].Slice(0, hi-lo)); err != nil {
				return err
			}
		}
		for i := lo; i < hi; i++ {
			self := int(rows[i])
			in, out := slices.Delete(tables[0].Row(i-lo), self, self+1), slices.Delete(tables[1].Row(i-lo), self, self+1)
			for _, t := range tallies {
				if err := ctx.Err(); err != nil {
					return err
				}
				t.add(worker, i, in, out)
			}
		}
		if worker == 0 {
			c.progress(float64(lo) / float64(len(rows)))
		}
		return nil
	})
	if err == nil {
		c.progress(1)
	}
	return err
}
