// Package parallel runs loops on several goroutines, with cancellation.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers returns how many goroutines to use when the caller asked for n.
// Zero or less, or more than GOMAXPROCS, means GOMAXPROCS. That can change while
// a program runs, so give [For] the number that scratch space was made for.
func Workers(n int) int {
	if most := runtime.GOMAXPROCS(0); n <= 0 || n > most {
		return most
	}
	return n
}

// Grain returns how many items, of so many operations each, are worth a block.
func Grain(operations int) int { return max(1, 1<<16/max(1, operations)) }

// For cuts [0, n) into blocks of grain indices and calls body once for each.
// The blocks do not depend on the number of workers; worker, which is below
// Workers(workers), lets body keep scratch space. Worker 0 is the calling
// goroutine, and a loop of one block starts no other.
//
// For stops between blocks once ctx is done, and returns its error. A panic in
// body is raised again in the caller, after every worker has stopped.
func For(ctx context.Context, workers, n, grain int, body func(worker, lo, hi int)) error {
	blocks := (n + grain - 1) / grain
	var (
		next     atomic.Int64
		panicked atomic.Pointer[any]
		group    sync.WaitGroup
	)
	work := func(worker int) {
		defer func() {
			if value := recover(); value != nil {
				panicked.CompareAndSwap(nil, &value)
			}
		}()
		for ctx.Err() == nil && panicked.Load() == nil {
			block := int(next.Add(1)) - 1
			if block >= blocks {
				return
			}
			body(worker, block*grain, min(n, (block+1)*grain))
		}
	}
	for worker := 1; worker < min(Workers(workers), blocks); worker++ {
		group.Go(func() { work(worker) })
	}
	work(0)
	group.Wait()
	if value := panicked.Load(); value != nil {
		panic(*value)
	}
	return ctx.Err()
}
