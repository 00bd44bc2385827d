package neighbors

import (
	"context"
	"slices"

	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/internal/kdtree"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/internal/prefix"
)

// A pairSearch finds neighbours by scoring pairs and offering each to the lists
// of both its rows. A list ends as the best of what it was offered, in whatever
// order, so the result does not depend on how workers interleave.
//
// With coordinates, it works on the positions of a tree and the scores of a
// sieve, and refines its lists afterwards. Without, scores are distances.
type pairSearch struct {
	*config
	gauge *gauge.Gauge
	rows  []int32      // from 0 to n-1
	tree  *kdtree.Tree // or nil
}

func newPairSearch(c *config, g *gauge.Gauge, tree *kdtree.Tree) *pairSearch {
	return &pairSearch{c, g, prefix.Rows(g.Len()), tree}
}

// compareAll fills lists exactly.
func (s *pairSearch) compareAll(ctx context.Context, lists *Lists) error {
	scored := lists
	if s.tree != nil {
		scored = newLists(len(s.rows), min(len(s.rows)-1, sieveWidth(lists.K, s.tree.Dim())))
	}
	t, err := s.newTable(ctx, scored, false)
	if err != nil {
		return err
	}
	if err := s.joinAll(ctx, t); err != nil {
		return err
	}
	if err := s.refine(ctx, t, lists); err != nil || s.tree == nil {
		return err
	}
	var doubtful []int32
	for position, row := range s.tree.Rows() {
		if !t.sieve.Proves(scored.best(int32(position)).Distances[0], lists.furthest(row)) {
			doubtful = append(doubtful, row)
		}
	}
	return s.searchEach(ctx, doubtful, lists)
}

// searchEach fills the lists of a few rows exactly.
func (s *pairSearch) searchEach(ctx context.Context, rows []int32, lists *Lists) error {
	if s.tree != nil {
		return s.searchTree(ctx, s.tree, nil, rows, 0, lists)
	}
	return parallel.For(ctx, s.workers, len(rows), 1, func(_, i, _ int) {
		best := lists.best(rows[i])
		best.Reset()
		for _, other := range s.rows {
			if other != rows[i] && ctx.Err() == nil {
				best.Offer(other, s.gauge.Distance(rows[i], other))
			}
		}
		best.Sort()
	})
}

// sieveWidth is the length of a list of scores that seldom leaves doubt about the
// k nearest.
func sieveWidth(k, dim int) int { return k + k/4 + 4 + min(dim/128, 32) }

// joinAll scores each pair once, in blocks that stay in cache.
func (s *pairSearch) joinAll(ctx context.Context, t *table) error {
	const stride = 1024
	n := len(s.rows)
	block := min(256, max(kdtree.Batch, n/64)) / kdtree.Batch * kdtree.Batch
	joiners := make([]joiner, parallel.Workers(s.workers))
	for worker := range joiners {
		joiners[worker] = s.newJoiner(ctx, t)
	}
	// Rows of one block tend to be near, so joining them first sets tight limits.
	err := parallel.For(ctx, len(joiners), n, block, func(worker, lo, hi int) {
		joiners[worker].Hold(s.rows[lo:hi])
		joiners[worker].Among()
	})
	if err != nil {
		return err
	}
	return parallel.For(ctx, len(joiners), n, block, func(worker, lo, hi int) {
		joiners[worker].Hold(s.rows[lo:hi])
		for start := hi; start < n && ctx.Err() == nil; start += stride {
			joiners[worker].With(s.rows[start:min(n, start+stride)])
		}
		s.progress.advance(2 * float64(hi-lo) * float64(n-hi) / (float64(n) * float64(n)))
	})
}

// refine fills lists, which may be the table's own, with the nearest in the table.
func (s *pairSearch) refine(ctx context.Context, t *table, lists *Lists) error {
	return parallel.For(ctx, s.workers, len(s.rows), 1+1024/t.K, func(_, lo, hi int) {
		var distances []float64
		for i := int32(lo); i < int32(hi); i++ {
			scored := t.best(i)
			if s.tree == nil {
				scored.Sort()
				copy(lists.best(i).Rows, scored.Rows)
				copy(lists.best(i).Distances, scored.Distances)
				continue
			}
			rows := s.tree.Rows()
			best := lists.best(rows[i])
			best.Reset()
			distances = s.tree.Measure(distances, i, scored.Rows)
			for e, position := range slices.Backward(scored.Rows) { // near ones first
				best.Offer(rows[position], distances[e])
			}
			best.Sort()
		}
	})
}
