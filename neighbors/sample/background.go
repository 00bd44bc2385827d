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
	// A thin background, of under thinShare of the points, shows in fewer.
	fewestThin, thinShare = 20, 0.05
	// And it is all around: this share of the shape has some of it nearby.
	surroundedShare = 0.7
)

// dropBackground removes noise that fills the space around the shape evenly.
// It may be most of the points, so it cannot be judged by what is usual.
func (c *cloud) dropBackground(ctx context.Context) error {
	reach := c.sparseness()
	sorted := quantile.Sorted(reach)
	least := backgroundRatio * backgroundRatio * sorted[len(sorted)/10]
	// The inside of the background, unlike the tail of a noisy curve, is nowhere near a denser point.
	inside := where(len(reach), func(i int32) bool {
		near, _ := c.lists.Row(int(i))
		return reach[i] > least && !slices.ContainsFunc(near, func(j int32) bool { return reach[i] > backgroundRatio*reach[j] })
	})
	// The outskirts of a crowded body pass that test too, and can outnumber a thin
	// background. So the sparser half is tried next, and so on.
	for thin := false; len(inside) >= fewestThin; thin = true {
		sorted = quantile.Sorted(pick(reach, inside))
		level := sorted[len(sorted)/2]
		dense := func(i int32) bool { return reach[i] < level/backgroundRatio }
		shape, around := where(len(reach), dense), slices.DeleteFunc(slices.Clone(inside), dense)
		likely := len(inside) >= fewestBackground
		if thin {
			likely = float64(len(shape)) > (1-thinShare)*float64(len(reach))
		}
		if likely && sorted[len(sorted)*3/4] <= evenRatio*level && c.surrounds(around, shape, 3*level) {
			// A road is even too, and all around a car park that holds most of the points.
			wide, err := c.isWide(ctx, where(len(reach), func(i int32) bool { return !dense(i) }))
			if err != nil {
				return err
			}
			if wide {
				return c.keep(ctx, dense)
			}
		}
		inside = slices.DeleteFunc(inside, func(i int32) bool { return reach[i] <= level })
	}
	return nil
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

// isWide reports whether members are seldom flat, however much they are thinned.
// A network of lines is flat only between its width and the size of its meshes.
func (c *cloud) isWide(ctx context.Context, members []int32) (bool, error) {
	const flatShare, mostMembers = 0.2, 8192
	for members = c.thin(members, mostMembers); len(members) > densityK; members = c.thin(members, len(members)/2) {
		space := metric.Subset(c.space, members)
		lists, err := c.nearest(ctx, space, densityK)
		if err != nil {
			return false, err
		}
		flat := where(len(members), func(i int32) bool { return isFlat(space, lists, int(i)) })
		if wide := float64(len(flat)) < flatShare*float64(len(members)); !wide || len(members) < 2*fewestBackground {
			return wide, nil
		}
	}
	return true, nil
}
