package neighbors

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/internal/kdtree"
)

// A table is lists of scores being filled by several goroutines.
type table struct {
	*Lists
	guards  []guard
	sieve   *kdtree.Sieve // or nil
	repeats bool          // whether a pair may be offered twice
}

type guard struct {
	sync.Mutex
	limit atomic.Uint64 // the float64 score to beat, readable without the lock
}

func (s *pairSearch) newTable(ctx context.Context, lists *Lists, repeats bool) (t *table, err error) {
	t = &table{Lists: lists, guards: make([]guard, lists.Len()), repeats: repeats}
	for i := range rowsUntilDone(ctx, lists.Len()) {
		lists.best(i).Reset()
		t.guards[i].limit.Store(math.Float64bits(math.Inf(1)))
	}
	if s.tree != nil {
		t.sieve, err = s.tree.NewSieve(ctx, s.workers)
	}
	return t, err
}

func (t *table) limit(row int32) float64 { return math.Float64frombits(t.guards[row].limit.Load()) }

func (t *table) offer(to, row int32, score float64) {
	g, best := &t.guards[to], t.best(to)
	g.Lock()
	if !(t.repeats && slices.Contains(best.Rows, row)) && best.Admits(row, score) {
		if best.Offer(row, score); t.sieve != nil {
			t.sieve.SetLimit(to, best.Distances[0])
		} else {
			g.limit.Store(math.Float64bits(best.Distances[0]))
		}
	}
	g.Unlock()
}

// A joiner scores pairs of rows for one goroutine. See [kdtree.Joiner].
type joiner interface {
	Hold(rows []int32)
	Among()
	With(others []int32)
	Contrast(keys []float64, rows []int32, a, b int32)
}

func (s *pairSearch) newJoiner(ctx context.Context, t *table) joiner {
	if t.sieve != nil {
		return t.sieve.NewJoiner(t.offer)
	}
	return &plainJoiner{ctx: ctx, gauge: s.gauge, table: t}
}

// A plainJoiner calls the space for every pair. A distance function may be slow,
// so it watches for cancellation itself.
type plainJoiner struct {
	ctx   context.Context
	gauge *gauge.Gauge
	table *table
	held  []int32
}

func (p *plainJoiner) stopped(step int) bool { return step%16 == 0 && p.ctx.Err() != nil }

func (p *plainJoiner) Hold(rows []int32) { p.held = rows }

func (p *plainJoiner) Among() {
	for at, i := range p.held {
		p.join(i, p.held[at+1:])
	}
}

func (p *plainJoiner) With(others []int32) {
	for _, i := range p.held {
		p.join(i, others)
	}
}

func (p *plainJoiner) join(i int32, others []int32) {
	for at, j := range others {
		if p.stopped(at) {
			return
		}
		d := p.gauge.Distance(i, j)
		if d <= p.table.limit(i) {
			p.table.offer(i, j, d)
		}
		if d <= p.table.limit(j) {
			p.table.offer(j, i, d)
		}
	}
}

func (p *plainJoiner) Contrast(keys []float64, rows []int32, a, b int32) {
	for at, row := range rows {
		if p.stopped(at) {
			return
		}
		toA, toB := p.gauge.Distance(row, a), p.gauge.Distance(row, b)
		keys[at] = toA*toA - toB*toB
	}
}
