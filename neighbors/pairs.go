package neighbors

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/internal/kdtree"
	"github.com/skeleton/skeleton/internal/parallel"
)

// A pairSearch finds neighbours by measuring pairs and offering each to the lists
// of both its rows. A list ends as the best of what it was offered, in whatever
// order, so the result does not depend on how workers interleave.
type pairSearch struct {
	*config
	gauge *gauge.Gauge
	rows  []int32      // all of them, near ones together if that is known
	tree  *kdtree.Tree // nil unless the space has coordinates
}

func newPairSearch(c *config, g *gauge.Gauge, tree *kdtree.Tree) *pairSearch {
	if tree == nil {
		return &pairSearch{c, g, allRows(g.Len()), nil}
	}
	return &pairSearch{c, g, tree.Rows(), tree}
}

// A table is lists being filled by several goroutines.
type table struct {
	*Lists
	guards  []guard
	sieve   *kdtree.Sieve // or nil
	repeats bool          // whether a pair may be offered twice
}

type guard struct {
	sync.Mutex
	furthest atomic.Uint64 // the float64 distance to beat, readable without the lock
}

func (s *pairSearch) newTable(ctx context.Context, lists *Lists, repeats bool) (t *table, err error) {
	t = &table{Lists: lists, guards: make([]guard, lists.Len()), repeats: repeats}
	for i := range t.guards {
		lists.best(int32(i)).Reset()
		t.guards[i].furthest.Store(math.Float64bits(math.Inf(1)))
	}
	if s.tree != nil {
		t.sieve, err = s.tree.NewSieve(ctx, s.workers)
	}
	return t, err
}

func (t *table) offerPair(i, j int32, distance float64) {
	if distance <= math.Float64frombits(t.guards[i].furthest.Load()) {
		t.offer(i, j, distance)
	}
	if distance <= math.Float64frombits(t.guards[j].furthest.Load()) {
		t.offer(j, i, distance)
	}
}

func (t *table) offer(to, row int32, distance float64) {
	g, best := &t.guards[to], t.best(to)
	g.Lock()
	if best.Admits(row, distance) && !(t.repeats && slices.Contains(best.Rows, row)) {
		best.Offer(row, distance)
		g.furthest.Store(math.Float64bits(best.Distances[0]))
		if t.sieve != nil {
			t.sieve.SetReach(to, best.Distances[0])
		}
	}
	g.Unlock()
}

func (s *pairSearch) sortLists(ctx context.Context, lists *Lists) error {
	return parallel.For(ctx, s.workers, lists.Len(), 1+4096/lists.K, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			lists.best(int32(i)).Sort()
		}
	})
}

// A joiner measures pairs of rows for one goroutine. See [kdtree.Joiner].
type joiner interface {
	Hold(rows []int32)
	Among()
	With(others []int32)
}

func (s *pairSearch) newJoiner(ctx context.Context, t *table) joiner {
	if t.sieve != nil {
		return t.sieve.NewJoiner(t.offerPair)
	}
	return &plainJoiner{ctx: ctx, gauge: s.gauge, table: t}
}

// A plainJoiner measures every pair. A distance function may be slow, so it
// watches for cancellation itself.
type plainJoiner struct {
	ctx   context.Context
	gauge *gauge.Gauge
	table *table
	held  []int32
}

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
		if at%32 == 0 && p.ctx.Err() != nil {
			return
		}
		p.table.offerPair(i, j, p.gauge.Distance(i, j))
	}
}

// compareAll measures each pair once, in blocks that stay in cache.
func (s *pairSearch) compareAll(ctx context.Context, lists *Lists) error {
	const stride = 1024
	t, err := s.newTable(ctx, lists, false)
	if err != nil {
		return err
	}
	n := len(s.rows)
	block := min(256, max(kdtree.Batch, n/64)) / kdtree.Batch * kdtree.Batch
	joiners := make([]joiner, parallel.Workers(s.workers))
	for worker := range joiners {
		joiners[worker] = s.newJoiner(ctx, t)
	}
	// Rows of one block tend to be near, so joining them first sets tight bounds.
	err = parallel.For(ctx, s.workers, n, block, func(worker, lo, hi int) {
		joiners[worker].Hold(s.rows[lo:hi])
		joiners[worker].Among()
	})
	if err != nil {
		return err
	}
	err = parallel.For(ctx, s.workers, n, block, func(worker, lo, hi int) {
		joiners[worker].Hold(s.rows[lo:hi])
		for start := hi; start < n && ctx.Err() == nil; start += stride {
			joiners[worker].With(s.rows[start:min(n, start+stride)])
		}
		s.progress.advance(2 * float64(hi-lo) * float64(n-hi) / (float64(n) * float64(n)))
	})
	if err != nil {
		return err
	}
	return s.sortLists(ctx, lists)
}
