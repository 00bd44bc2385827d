package neighbors

import (
	"context"

	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/internal/kdtree"
	"github.com/skeleton/skeleton/metric"
)

// A way is the plan for one search.
type way struct {
	*config
	space metric.Space
	k     int
	tree  *kdtree.Tree // nil unless the space has coordinates
	// byTree says that walking the tree beats comparing all pairs.
	byTree bool
	// widths are the lengths of list with which to try a descent first.
	widths []int
}

// chooseWay plans the search that promises to be quickest.
func (c *config) chooseWay(ctx context.Context, space metric.Space, k int) (w *way, err error) {
	w = &way{config: c, space: space, k: k}
	n := space.Len()
	exactCost, descentCost := float64(n)/2, descentCalls
	if p, ok := space.(*metric.Points); ok && k > 0 {
		if w.tree, err = kdtree.New(ctx, p, c.workers); err != nil {
			return nil, err
		}
		probe := probeTree(ctx, w.tree, k)
		costs := sieveCosts{n, w.tree.Dim()}
		ofPairs := costs.ofAllPairs(k)
		if ofPairs < probe.cost { // rows in doubt go back to the tree
			ofPairs += probe.cost * probe.doubtfulShare(ctx, w.tree, k)
		}
		w.byTree, exactCost, descentCost = probe.cost <= ofPairs, min(probe.cost, ofPairs), costs.ofDescent
	}
	// A descent may fail, so it must promise to save much.
	for width := max(narrowest, k); c.inexact && 2*descentCost(width) < exactCost && 4*width < n; width *= 2 {
		if c.checkSize(2*float64(n)*float64(width), "") == nil {
			w.widths = append(w.widths, width)
		}
	}
	return w, ctx.Err()
}

func (w *way) graph(ctx context.Context) (*Graph, error) {
	if w.byTree && len(w.widths) == 0 && w.k <= maxDirectK {
		return w.graphOfTree(ctx, w.tree, w.k)
	}
	lists, err := w.lists(ctx)
	if err != nil {
		return nil, err
	}
	return lists.Graph(ctx)
}

func (w *way) lists(ctx context.Context) (*Lists, error) {
	lists := newLists(w.space.Len(), w.k)
	if w.k == 0 {
		return lists, nil
	}
	err := gauge.Run(ctx, w.space, func(ctx context.Context, g *gauge.Gauge) error {
		if w.usesVantage(w.space) {
			return w.searchVantage(ctx, g, lists)
		}
		s := newPairSearch(w.config, g, w.tree)
		if done, err := s.approximate(ctx, w.widths, lists); done || err != nil {
			return err
		}
		if w.byTree {
			return w.searchTree(ctx, w.tree, nil, w.tree.Rows(), 1, lists)
		}
		return s.compareAll(ctx, lists)
	})
	if err != nil {
		return nil, err
	}
	return lists, nil
}

// searchTree fills the lists of queries, taking them in the given order. Nil
// queries are the tree's own rows. The work counts as a share of the progress.
func (c *config) searchTree(ctx context.Context, tree *kdtree.Tree, queries *metric.Points, order []int32, share float64, lists *Lists) error {
	return c.forChunks(ctx, order, kdtree.Batch, share, func() func([]int32) {
		searcher := tree.NewSearcher(queries)
		return func(batch []int32) { searcher.Nearest(batch, lists.K, lists.Index, lists.Distance) }
	})
}
