package parallel

import (
	"cmp"
	"context"
	"sync/atomic"
)

// Try is [For] with a body that can fail. It then skips the later blocks, and
// returns the error of the lowest one, which no number of workers changes.
func Try(ctx context.Context, workers, n, grain int, body func(worker, lo, hi int) error) error {
	type failure struct {
		lo  int
		err error
	}
	var first atomic.Pointer[failure]
	first.Store(&failure{lo: n})
	stopped := For(ctx, workers, n, grain, func(worker, lo, hi int) {
		if lo > first.Load().lo {
			return
		}
		if err := body(worker, lo, hi); err != nil {
			for old := first.Load(); lo < old.lo && !first.CompareAndSwap(old, &failure{lo, err}); {
				old = first.Load()
			}
		}
	})
	return cmp.Or(stopped, first.Load().err)
}
