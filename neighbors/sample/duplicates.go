package sample

import (
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/unionfind"
	"github.com/skeleton/skeleton/metric"
)

const (
	// A group of points is one point, repeated with jitter, if the next point
	// is copyGap times further away than they are from each other. Along a
	// randomly sampled curve that happens by chance to one pair in 8, and to
	// one group of four in 500.
	copyGap = 8
	// Pairs and triples are merged only if over this share of points is in one.
	copyShare = 0.3
	// Groups too large for the neighbour lists could be shapes of their own.
	// They count as copies only if there are at least this many, all far apart.
	fewestLargeGroups = 16
)

// mergeDuplicates keeps one of each group of copies and near copies. Left in,
// they would fill each other's neighbour lists and cut themselves off.
func (c *cloud) mergeDuplicates(ctx context.Context) error {
	for _, group := range []func(context.Context) (unionfind.Sets, error){c.exactCopies, c.nearCopies, c.largeGroups} {
		sets, err := group(ctx)
		if err != nil {
			return err
		}
		if err := c.keep(ctx, func(i int32) bool { return sets == nil || sets.Find(i) == i }); err != nil {
			return err
		}
	}
	return nil
}

// groups unites each member with as many of its nearest neighbours as count says.
func (c *cloud) groups(count func(distances []float64) int) unionfind.Sets {
	sets := unionfind.New(len(c.rows))
	for i := range c.rows {
		near, distances := c.lists.Row(i)
		for _, j := range near[:count(distances)] {
			sets.Union(int32(i), j)
		}
	}
	return sets
}

// pieces returns the components when each member is joined to its k nearest.
func (c *cloud) pieces(k int) unionfind.Sets {
	return c.groups(func(distances []float64) int { return min(len(distances), k) })
}

func (c *cloud) exactCopies(context.Context) (unionfind.Sets, error) {
	sets := c.groups(func(distances []float64) (copies int) {
		for copies < len(distances) && distances[copies] == 0 {
			copies++
		}
		return copies
	})
	c.repeats = map[int32]int{}
	for i, row := range c.rows {
		if size := sets.Size(int32(i)); size > 1 && sets.Find(int32(i)) == int32(i) {
			c.repeats[row] = size - 1
		}
	}
	return sets, nil
}

// counts returns how many of the drawn rows are equal to each member.
func (c *cloud) counts() []float64 {
	counts := make([]float64, len(c.rows))
	for i, row := range c.rows {
		counts[i] = float64(1 + c.repeats[row])
	}
	return counts
}

// sparseness returns each member's reach, shortened as if its neighbours' copies were
// spread out. Once coordinates are rounded, only the copies show where the data is dense.
// A few rows that repeat often, such as stops, change nothing, and nor do all alike.
func (c *cloud) sparseness() []float64 {
	reach := c.reach(densityK)
	if len(c.repeats) == 0 {
		return reach
	}
	counts, usual := c.counts(), make([]float64, len(reach))
	for i := range usual {
		near := pick(counts, c.closest(int32(i)))
		slices.Sort(near)
		usual[i] = near[densityK/2]
	}
	least := slices.Min(usual)
	for i := range reach {
		reach[i] *= math.Sqrt(least / usual[i])
	}
	return reach
}

func (c *cloud) nearCopies(context.Context) (unionfind.Sets, error) {
	if len(c.rows) <= 2*listed {
		return nil, nil // the groups could be the whole shape
	}
	copies := func(distances []float64) int {
		for m := len(distances) - 1; m > 0; m-- {
			if distances[m] > copyGap*distances[m-1] {
				return m
			}
		}
		return 0
	}
	grouped := 0
	for i := range c.rows {
		_, distances := c.lists.Row(i)
		grouped += min(1, copies(distances))
	}
	common := float64(grouped) > copyShare*float64(len(c.rows))
	return c.groups(func(distances []float64) int {
		if m := copies(distances); common || m >= 3 {
			return m
		}
		return 0
	}), nil
}

func (c *cloud) largeGroups(ctx context.Context) (unionfind.Sets, error) {
	sets := c.pieces(c.lists.K)
	roots := where(len(c.rows), func(i int32) bool { return sets.Find(i) == i })
	if len(roots) < fewestLargeGroups {
		return nil, nil
	}
	extent := make([]float64, len(c.rows))
	for i := range c.rows {
		root := sets.Find(int32(i))
		extent[root] = max(extent[root], c.space.Distance(i, int(root)))
	}
	between, err := c.nearest(ctx, metric.Subset(c.space, roots), 1)
	if err != nil {
		return nil, err
	}
	apart := 0
	for i, root := range roots {
		if between.Distance[i] > copyGap*extent[root] {
			apart++
		}
	}
	if 2*apart < len(roots) {
		return nil, nil
	}
	return sets, nil
}
