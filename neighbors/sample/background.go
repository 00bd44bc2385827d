package sample

import (
	"context"
	"slices"

	"github.com/skeleton/skeleton/internal/quantile"
	"github.com/skeleton/skeleton/metric"
)

const (
	// Background has neighbours at least this many times further away than the
	// shape does, and what is not as much closer again is lost in it.
	backgroundRatio = 1.6
	// It is even: the median and the upper quartile of its reach are within this ratio.
	evenRatio = 1.2
	// It takes this many points to show that.
	fewestBackground = 100
	// And it is all around: this share of the shape has some of it nearby.
	surroundedShare = 0.7
)

// dropBackground removes noise that fills the space around the shape evenly.
// It may be most of the points, so it cannot be judged by what is usual.
func (c *cloud) dropBackground(ctx context.Context) error {
	reach := c.reach(densityK)
	sorted := quantile.Sorted(reach)
	least := backgroundRatio * backgroundRatio * sorted[len(sorted)/10]
	// The inside of the background, unlike the tail of a noisy curve, is nowhere near a denser point.
	inside := where(len(reach), func(i int32) bool {
		near, _ := c.lists.Row(int(i))
		return reach[i] > least && !slices.ContainsFunc(near, func(j int32) bool { return reach[i] > backgroundRatio*reach[j] })
	})
	if len(inside) < fewestBackground {
		return nil
	}
	sorted = quantile.Sorted(pick(reach, inside))
	level := sorted[len(sorted)/2]
	if sorted[len(sorted)*3/4] > evenRatio*level {
		return nil
	}
	dense := func(i int32) bool { return reach[i] < level/backgroundRatio }
	inside = slices.DeleteFunc(inside, dense)
	if !c.surrounds(inside, where(len(reach), dense), 3*level) {
		return nil
	}
	// A road is even too, and all around a car park that holds most of the points.
	if wide, err := c.isWide(ctx, inside); !wide || err != nil {
		return err
	}
	return c.keep(ctx, dense)
}

// surrounds reports whether most of shape has one of around within distance.
func (c *cloud) surrounds(around, shape []int32, distance float64) bool {
	const probes = 64
	shape = c.thin(shape, probes)
	near := where(len(shape), func(i int32) bool {
		return slices.ContainsFunc(around, func(j int32) bool { return c.space.Distance(int(shape[i]), int(j)) < distance })
	})
	return len(near) > 0 && float64(len(near)) >= surroundedShare*float64(len(shape))
}

// isWide reports whether a thinned subset of members is seldom flat.
func (c *cloud) isWide(ctx context.Context, members []int32) (bool, error) {
	const flatShare = 0.4
	members = c.thin(members, max(fewestBackground, len(members)/thinning/thinning))
	space := metric.Subset(c.space, members)
	lists, err := c.nearest(ctx, space, densityK)
	if err != nil {
		return false, err
	}
	flat := where(len(members), func(i int32) bool { return isFlat(space, lists, int(i)) })
	return float64(len(flat)) < flatShare*float64(len(members)), nil
}
