package neighbors

import (
	"context"

	"github.com/skeleton/skeleton/internal/kdtree"
	"github.com/skeleton/skeleton/metric"
)

// SpatialOrder returns all rows of p, so ordered that rows near in the slice are
// near in space. On p.Subset(order), searches and walks over a neighbour graph
// stay in cache, and on large inputs run several times faster.
func SpatialOrder(ctx context.Context, p *metric.Points, opts ...Option) ([]int32, error) {
	c := newConfig(opts)
	if err := metric.Check(p); err != nil {
		return nil, err
	}
	order, err := kdtree.Order(ctx, p, c.workers)
	if err == nil {
		c.progress.finish()
	}
	return order, err
}
