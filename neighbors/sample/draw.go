package sample

import (
	"context"
	"math/rand/v2"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// draw fills the cloud from size rows of the whole space, less their duplicates.
// Points come in spatial order, which keeps every later stage in cache.
func (c *cloud) draw(ctx context.Context, size int) error {
	chosen := c.choose(c.whole.Len(), size)
	rows := where(len(chosen), func(i int32) bool { return chosen[i] })
	if points, ok := c.whole.(*metric.Points); ok {
		order, err := neighbors.SpatialOrder(ctx, points.Subset(rows), c.searchOptions()...)
		if err != nil {
			return err
		}
		rows = pick(rows, order)
	}
	c.drawn = size
	if err := c.search(ctx, rows); err != nil {
		return err
	}
	if err := c.mergeDuplicates(ctx); err != nil || c.k > 0 || c.radius > 0 {
		return err
	}
	return c.thinStripes(ctx)
}

// choose marks size of n indices at random, by Floyd's algorithm.
func (c *config) choose(n, size int) []bool {
	chosen := make([]bool, n)
	random := rand.New(rand.NewPCG(c.seed, uint64(n)))
	for last := n - size; last < n; last++ {
		i := last
		if size < n {
			i = random.IntN(last + 1)
		}
		if chosen[i] {
			i = last
		}
		chosen[i] = true
	}
	return chosen
}

// thin returns at most size of members, drawn at random and left in order.
func (c *config) thin(members []int32, size int) []int32 {
	chosen := c.choose(len(members), min(size, len(members)))
	return pick(members, where(len(members), func(i int32) bool { return chosen[i] }))
}
