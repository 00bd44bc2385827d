package embed

import (
	"context"

	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
)

// lanes is the most partial sums that an accumulator keeps, and so the most
// workers that it can use.
const lanes = 16

// An accumulator adds up vectors in parallel, in an order that does not depend
// on the number of workers. The zero value is ready, and keeps its storage.
type accumulator struct{ partial []float64 }

// add cuts [0, n) into blocks of grain, lets body add the share of each block to
// a partial sum as long as total, and adds them all to total.
func (a *accumulator) add(ctx context.Context, workers, n, grain int, total []float64, body func(worker, lo, hi int, sum []float64)) error {
	used, size := min(lanes, (n+grain-1)/grain), len(total)
	stride := size + 8 // keeps lanes off each other's cache lines
	if len(a.partial) < used*stride {
		a.partial = make([]float64, used*stride)
	}
	err := parallel.For(ctx, workers, used, 1, func(worker, lane, _ int) {
		sum := a.partial[lane*stride:][:size]
		clear(sum)
		for lo := lane * grain; lo < n && ctx.Err() == nil; lo += used * grain {
			body(worker, lo, min(n, lo+grain), sum)
		}
	})
	for lane := range used {
		kernel.AddScaled(total, 1, a.partial[lane*stride:])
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
