package sample

import (
	"context"
	"math/rand/v2"

	"github.com/skeleton/skeleton/internal/limit"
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

// checkRadius refuses, from a small draw, a radius whose graph on size rows would
// be far over the memory limit. The margin allows for the outliers and near copies
// that only a full search would remove.
func (c *cloud) checkRadius(ctx context.Context, size int) error {
	const drawn, probes, margin = 4096, 64, 100
	if c.radius == 0 || size < 8*drawn {
		return nil
	}
	if err := c.draw(ctx, drawn); err != nil {
		return err
	}
	n, within := len(c.rows), 0
	for probe := range probes {
		row := probe * n / probes
		within += len(where(n, func(i int32) bool { return int(i) != row && c.space.Distance(row, int(i)) <= c.radius }))
	}
	// The copies in the draw tell how many rows are distinct, as shared birthdays would.
	distinct := min(float64(size), float64(n*n)/float64(2*(drawn-n+1)))
	joined := distinct * distinct * float64(within) / float64(probes*n)
	if joined/margin*limit.NeighborBytes <= float64(c.memoryLimit) {
		return nil
	}
	return limit.Neighbors(joined, c.memoryLimit, "lower the radius")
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
