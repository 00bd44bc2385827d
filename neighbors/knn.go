package neighbors

import (
	"context"
	"fmt"

	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/internal/kdtree"
	"github.com/skeleton/skeleton/metric"
)

// KNN joins two rows of space if either is among the k nearest to the other.
// Of rows at the same distance the lower is nearer. If k is not less than the
// number of rows, all are joined.
func KNN(ctx context.Context, space metric.Space, k int, opts ...Option) (*Graph, error) {
	c := newConfig(opts)
	n, k, err := checkSearch(space, k)
	if err != nil {
		return nil, err
	}
	if err := c.checkSize(float64(n)*float64(min(2*k, n-1)), "lower k"); err != nil {
		return nil, err
	}
	// A third more is room for the neighbours that a row does not list itself,
	// unless the intrinsic dimension is high.
	lists := newLists(n, k, n*k/3)
	if err := c.search(ctx, space, lists); err != nil {
		return nil, err
	}
	var g *Graph
	if _, ok := space.(*metric.Points); ok && k > 0 {
		g, err = symmetrize(ctx, c.workers, lists)
	} else {
		g, err = assemble(ctx, n, lists.edges)
	}
	if err == nil {
		c.progress.finish()
	}
	return g, err
}

// Nearest lists the k nearest other rows to each row of space, or all of them
// if there are fewer.
func Nearest(ctx context.Context, space metric.Space, k int, opts ...Option) (*Lists, error) {
	c := newConfig(opts)
	n, k, err := checkSearch(space, k)
	if err != nil {
		return nil, err
	}
	if err := c.checkSize(float64(n)*float64(k), "lower k"); err != nil {
		return nil, err
	}
	lists := newLists(n, k, 0)
	if err := c.search(ctx, space, lists); err != nil {
		return nil, err
	}
	c.progress.finish()
	return lists, nil
}

// checkSearch returns the number of rows, and of neighbours that each can have.
func checkSearch(space metric.Space, k int) (rows, clamped int, err error) {
	if err := metric.Check(space); err != nil {
		return 0, 0, err
	}
	return space.Len(), min(k, space.Len()-1), checkK(k)
}

func checkK(k int) error {
	if k < 1 {
		return fmt.Errorf("%w: k is %d; ask for at least 1 neighbour", metric.ErrOption, k)
	}
	return nil
}

// search fills lists by the method that promises to be quickest.
func (c *config) search(ctx context.Context, space metric.Space, lists *Lists) error {
	if lists.K == 0 {
		return ctx.Err()
	}
	return gauge.Run(ctx, space, func(ctx context.Context, g *gauge.Gauge) error {
		if p, ok := space.(*metric.Points); ok {
			return c.searchPoints(ctx, p, g, lists)
		}
		if c.usesVantage(space) {
			return c.searchVantage(ctx, g, lists)
		}
		s := &pairSearch{config: c, gauge: g, rows: allRows(g.Len())}
		if done, err := s.approximateWithin(ctx, float64(g.Len())/2, callCost, lists); done || err != nil {
			return err
		}
		return s.compareAll(ctx, lists)
	})
}

func (c *config) searchPoints(ctx context.Context, p *metric.Points, g *gauge.Gauge, lists *Lists) error {
	tree, err := kdtree.New(ctx, p, c.workers)
	if err != nil {
		return err
	}
	costs := siftCosts(tree.Dim())
	byTree, byPairs := costs.ofTree(ctx, tree, p, lists.K), costs.ofAllPairs(p.Len(), lists.K)
	s := &pairSearch{config: c, gauge: g, rows: tree.Rows(), tree: tree}
	if done, err := s.approximateWithin(ctx, min(byTree, byPairs), costs.ofDescent, lists); done || err != nil {
		return err
	}
	if byPairs < byTree {
		return s.compareAll(ctx, lists)
	}
	return c.searchTree(ctx, tree, p, tree.Rows(), true, lists)
}

// searchTree fills the lists of queries, taking them in the given order.
func (c *config) searchTree(ctx context.Context, tree *kdtree.Tree, queries *metric.Points, order []int32, others bool, lists *Lists) error {
	return c.forChunks(ctx, order, kdtree.Batch, 1, func() func([]int32) {
		searcher := tree.NewSearcher(queries)
		return func(batch []int32) { searcher.Nearest(batch, lists.K, others, lists.Index, lists.Distance) }
	})
}
