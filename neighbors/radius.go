package neighbors

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/internal/kdtree"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/internal/prefix"
	"github.com/skeleton/skeleton/metric"
)

const radiusRemedy = "lower the radius, thin the points or use k nearest neighbours"

// Radius joins two rows of space if they are at most r apart. It estimates the
// size of the graph first, and stops as soon as it is over the memory limit.
func Radius(ctx context.Context, space metric.Space, r float64, opts ...Option) (*Graph, error) {
	c := newConfig(opts)
	if err := metric.Check(space); err != nil {
		return nil, err
	}
	if err := checkRadius(r); err != nil {
		return nil, err
	}
	var found [][]link
	err := gauge.Run(ctx, space, func(ctx context.Context, g *gauge.Gauge) error {
		rows, newFinder, err := c.radiusSearch(ctx, space, g, r)
		if err == nil {
			found, err = c.collect(ctx, rows, 2*limit.NeighborBytes, newFinder)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	g, err := assemble(ctx, space.Len(), func(yield func([]Edge) bool) {
		var edges []Edge
		for _, links := range found {
			edges = edges[:0]
			for _, e := range links {
				edges = append(edges, Edge{int(e.from), int(e.to), e.length})
			}
			if !yield(edges) {
				return
			}
		}
	})
	if err == nil {
		c.progress.finish()
	}
	return g, err
}

func checkRadius(r float64) error {
	if !(r >= 0) {
		return fmt.Errorf("%w: the radius is %v; give a distance of 0 or more", metric.ErrOption, r)
	}
	return nil
}

// A link is a compact [Edge].
type link struct {
	from, to int32
	length   float64
}

// A finder visits the pairs of a row of batch and a row within a radius of it.
type finder func(batch []int32, visit func(query, row int32, distance float64))

// treeFinder searches for queries or, if that is nil, for each pair of the tree's
// own rows once.
func treeFinder(tree *kdtree.Tree, queries *metric.Points, r float64) finder {
	searcher := tree.NewSearcher(queries)
	return func(batch []int32, visit func(query, row int32, distance float64)) {
		searcher.Within(batch, r, queries == nil, visit)
	}
}

// radiusSearch returns the rows in a good order, and a maker of finders that
// between them visit each pair once.
func (c *config) radiusSearch(ctx context.Context, space metric.Space, g *gauge.Gauge, r float64) ([]int32, func() finder, error) {
	if p, ok := space.(*metric.Points); ok {
		tree, err := kdtree.New(ctx, p, c.workers)
		if err != nil {
			return nil, nil, err
		}
		return tree.Rows(), func() finder { return treeFinder(tree, nil, r) }, nil
	}
	rows := prefix.Rows(g.Len())
	near := func(query int32, visit func(row int32, distance float64)) {
		for row := query + 1; int(row) < len(rows) && ctx.Err() == nil; row++ {
			visit(row, g.Distance(query, row))
		}
	}
	if c.usesVantage(space) {
		tree, err := newVantageTree(ctx, g)
		if err != nil {
			return nil, nil, err
		}
		near = func(query int32, visit func(int32, float64)) { tree.walk(ctx, 0, len(rows), query, &r, visit) }
	}
	return rows, func() finder {
		return func(batch []int32, visit func(query, row int32, distance float64)) {
			for _, query := range batch {
				near(query, func(row int32, distance float64) {
					if distance <= r && row > query {
						visit(query, row, distance)
					}
				})
			}
		}
	}, nil
}

// collect returns all that finders visit for queries, in no fixed order, unless
// at linkBytes each that is over the memory limit.
func (c *config) collect(ctx context.Context, queries []int32, linkBytes float64, newFinder func() finder) ([][]link, error) {
	// A sample can mislead, so it condemns only what is far too large.
	const margin = 1.5
	checkLinks := func(links float64) error { return c.checkSize(links*linkBytes/limit.NeighborBytes, radiusRemedy) }
	if estimate := estimateLinks(ctx, queries, newFinder()); checkLinks(estimate/margin) != nil {
		return nil, checkLinks(estimate)
	}
	var (
		mu    sync.Mutex
		found [][]link
		total atomic.Int64
	)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	err := c.forChunks(ctx, queries, kdtree.Batch, 1, func() func([]int32) {
		var links []link
		find, visit := newFinder(), func(query, row int32, d float64) { links = append(links, link{query, row, d}) }
		return func(batch []int32) {
			links = links[:0]
			if find(batch, visit); checkLinks(float64(total.Add(int64(len(links))))) != nil {
				stop()
				return
			}
			kept := slices.Clone(links)
			mu.Lock()
			found = append(found, kept)
			mu.Unlock()
		}
	})
	return found, cmp.Or(checkLinks(float64(total.Load())), err)
}

// estimateLinks scales up what find visits for a small share of the queries. It
// returns 0 if they are too few to sample.
func estimateLinks(ctx context.Context, queries []int32, find finder) float64 {
	const samples = 64
	if len(queries) < 64*samples {
		return 0
	}
	count := 0
	for i := 0; i < samples && ctx.Err() == nil; i++ {
		at := (2*i + 1) * len(queries) / (2 * samples)
		find(queries[at:at+1], func(_, _ int32, _ float64) { count++ })
	}
	return float64(count) * float64(len(queries)) / samples
}
