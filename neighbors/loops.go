package neighbors

import (
	"context"
	"iter"

	"github.com/skeleton/skeleton/internal/parallel"
)

// rowsUntilDone yields the rows from 0 to n-1, and stops early once ctx is done.
func rowsUntilDone(ctx context.Context, n int) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i := range int32(n) {
			if i%1024 == 0 && ctx.Err() != nil || !yield(i) {
				return
			}
		}
	}
}

// forChunks cuts rows into chunks and calls body on each, in parallel. Each
// worker makes its body once, with newBody, and may keep scratch space in it.
// The loop counts as the given share of the progress.
func (c *config) forChunks(ctx context.Context, rows []int32, size int, share float64, newBody func() func(chunk []int32)) error {
	const chunksPerBlock = 8 // so that a worker stays in one region for a while
	bodies := make([]func([]int32), parallel.Workers(c.workers))
	return parallel.For(ctx, len(bodies), len(rows), chunksPerBlock*size, func(worker, lo, hi int) {
		if bodies[worker] == nil {
			bodies[worker] = newBody()
		}
		for start := lo; start < hi && ctx.Err() == nil; start += size {
			bodies[worker](rows[start:min(hi, start+size)])
		}
		c.progress.advance(share * float64(hi-lo) / float64(len(rows)))
	})
}

// oneIf is 1 if condition holds and otherwise 0. It compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
