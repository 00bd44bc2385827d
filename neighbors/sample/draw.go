package sample

import (
	"context"
	"math/rand/v2"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// draw returns the rows to start from. Points come in spatial order, which
// keeps every later stage in cache.
func (c *cloud) draw(ctx context.Context) ([]int32, error) {
	n := c.whole.Len()
	size := n
	if c.size > 0 && c.size < n && !hasTies(c.whole) {
		size = c.size
	}
	chosen := c.choose(n, size)
	rows := where(n, func(i int32) bool { return chosen[i] })
	points, ok := c.whole.(*metric.Points)
	if !ok {
		return rows, nil
	}
	order, err := neighbors.SpatialOrder(ctx, points.Subset(rows), c.searchOptions()...)
	return pick(rows, order), err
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
