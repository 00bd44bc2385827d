package reeb

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

const (
	minSlab  = 4096 // vertices, below which another sweep does not pay
	maxSlabs = 8    // each sweep keeps arrays as long as the complex
)

// New returns the augmented Reeb graph of the function that has the given height
// at each vertex of c, and is linear on each edge and triangle. Of two vertices
// of equal height, the one with the lower number counts as lower. Edges come in
// order of their upper ends, and then of their lower ends. The heights are copied.
//
// The result is exact for any complex. For m edges and triangles, with a bounded
// number of edges at a vertex, it takes O(m log m) expected time however wide the
// level sets are. Memory is linear in the number of edges.
func New(ctx context.Context, c *complex.Complex, height []float64, opts ...Option) (*Graph, error) {
	config := newConfig(opts)
	n := c.Graph().Len()
	if err := checkHeights(height, n); err != nil {
		return nil, err
	}
	if edges := c.Graph().NumEdges(); edges >= math.MaxInt32 {
		return nil, fmt.Errorf("%w: %d edges, and the most is %d; use fewer neighbours", metric.ErrTooLarge, edges, math.MaxInt32-1)
	}
	return config.sweepSlabs(ctx, c, height, max(1, min(parallel.Workers(config.workers), n/minSlab, maxSlabs)))
}

// sweepSlabs cuts the vertices by height into slabs, and sweeps them at once.
func (c *config) sweepSlabs(ctx context.Context, k *complex.Complex, height []float64, slabs int) (*Graph, error) {
	g := &Graph{Height: slices.Clone(height), Order: sortByHeight(height)}
	r, err := newRanked(ctx, k, g.Order, c.workers)
	if err != nil {
		return nil, err
	}
	edges := make([][]Edge, slabs)
	bound := func(slab int) int32 { return int32(int64(len(height)) * int64(slab) / int64(slabs)) }
	err = parallel.For(ctx, c.workers, slabs, 1, func(_, slab, _ int) {
		lo, hi := bound(slab), bound(slab+1)
		edges[slab] = sweepSlab(r, lo, hi, func(v int32) bool {
			if slab == 0 { // the others keep pace with it
				c.report(float64(v) / float64(hi))
			}
			return ctx.Err() == nil
		})
	})
	if err != nil {
		return nil, err
	}
	if g.Edges = edges[0]; slabs > 1 {
		g.Edges = slices.Concat(edges...)
	}
	c.report(1)
	return g, nil
}
