package neighbors

import (
	"context"
	"sync"

	"github.com/skeleton/skeleton/internal/parallel"
)

// A meter passes progress on to the caller, never twice at once or backwards.
type meter struct {
	mu       sync.Mutex
	report   func(fraction float64)
	done     float64
	reported float64
}

// advance counts another share of the work as done. Only finish reports 1.
func (m *meter) advance(share float64) {
	const step = 0.002
	if m.report == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.done += share; m.done >= m.reported+step && m.done < 1-step {
		m.reported = m.done
		m.report(m.done)
	}
}

// restart counts from nothing again, and is silent until it has caught up.
func (m *meter) restart() { m.done = 0 }

func (m *meter) finish() {
	if m.report != nil {
		m.report(1)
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

// allRows returns the rows from 0 to n-1.
func allRows(n int) []int32 {
	rows := make([]int32, n)
	for i := range rows {
		rows[i] = int32(i)
	}
	return rows
}
