package sample

import (
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/internal/quantile"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

const (
	// densityK is the neighbour whose distance measures density.
	densityK = 12
	// A point is sparse if its neighbours are this many times further away than
	// is usual, in the whole cloud or right beside it. In the plane that is a
	// ninth of the density.
	sparseRatio = 3.0
	fewPoints   = 300
	// It is on the fringe of a denser part if this many of those neighbours are
	// that much denser.
	fewestDenser = densityK / 3
	// Points lie along a line if their mean squared distance from their longest
	// chord is under this share of its squared length. In a disc it is about 0.09.
	flatness = 0.025
	// Lines are sought among the sparse points, then among every thinning-th
	// of them, and so on, so that a wide band is a line at some level.
	thinning, lineLevels = 4, 3
)

// dropOutliers removes the points that are sparse and scattered. Points that
// are sparse but lie along a line are signal: a road seldom driven.
func (c *cloud) dropOutliers(ctx context.Context) error {
	if len(c.rows) <= 2*listed {
		return nil
	}
	if err := c.dropBackground(ctx); err != nil || len(c.rows) <= 2*listed {
		return err
	}
	reach := c.sparseness()
	usual := usualReach(reach)
	// Few points lie along curves, where the reach varies more by chance.
	ratio := sparseRatio * math.Sqrt(max(1, fewPoints/float64(len(reach))))
	fringe, sparse := make([]bool, len(reach)), make([]bool, len(reach))
	for i, r := range reach {
		denser := 0
		for _, j := range c.closest(int32(i)) {
			if r > ratio*reach[j] {
				denser++
			}
		}
		fringe[i] = denser >= fewestDenser
		sparse[i] = fringe[i] || r > ratio*usual
	}
	c.spareRegions(sparse, fringe, reach)
	candidates := where(len(reach), func(i int32) bool { return sparse[i] })
	var lines []ball
	for level, members := 0, candidates; level < lineLevels && len(members) > densityK; level++ {
		found, err := c.findLines(ctx, members, fringe)
		if err != nil {
			return err
		}
		lines, members = append(lines, found...), c.thin(members, len(members)/thinning)
	}
	onLine := c.within(lines, reach)
	return c.keep(ctx, func(i int32) bool { return !sparse[i] || onLine[i] })
}

// usualReach returns a typical value of reach. Weighting by its square root
// discounts tight clusters, and a quantile under the median discounts outliers.
func usualReach(reach []float64) float64 {
	sorted := quantile.Sorted(reach)
	total := 0.0
	for _, r := range sorted {
		total += math.Sqrt(r)
	}
	left := 0.4 * total
	return sorted[slices.IndexFunc(sorted, func(r float64) bool { left -= math.Sqrt(r); return left <= 0 })]
}

// A ball is the neighbourhood of a member of the cloud.
type ball struct {
	centre int32
	radius float64
}

// findLines returns the neighbourhoods in which the given members lie along a
// line. The fringe of a denser line looks like a line too, and does not count.
func (c *cloud) findLines(ctx context.Context, members []int32, fringe []bool) ([]ball, error) {
	space := metric.Subset(c.space, members)
	lists, err := c.nearest(ctx, space, densityK)
	if err != nil {
		return nil, err
	}
	flat := make([]bool, len(members))
	for i, member := range members {
		flat[i] = !fringe[member] && isFlat(space, lists, i)
	}
	var lines []ball
	for i, member := range members {
		near, distances := lists.Row(i)
		// One flat neighbourhood can be chance.
		if flat[i] && 2*len(where(len(near), func(e int32) bool { return flat[near[e]] })) > len(near) {
			lines = append(lines, ball{member, distances[len(near)-1]})
		}
	}
	return lines, nil
}

func isFlat(space metric.Space, lists *neighbors.Lists, i int) bool {
	near, _ := lists.Row(i)
	a, b := int(near[len(near)-1]), i
	chord := space.Distance(a, b)
	for _, j := range near {
		if d := space.Distance(a, int(j)); d > chord {
			b, chord = int(j), d
		}
	}
	offAxis := func(j int) float64 {
		da, db := space.Distance(a, j), space.Distance(b, j)
		along := (da*da - db*db + chord*chord) / (2 * chord)
		return da*da - along*along
	}
	sum := offAxis(i)
	for _, j := range near {
		sum += offAxis(int(j))
	}
	return sum < flatness*chord*chord*float64(len(near)-1)
}

// within marks the members that can be reached inside one of the balls, through
// points not much sparser than its centre.
func (c *cloud) within(balls []ball, reach []float64) []bool {
	inside, limit := make([]bool, len(c.rows)), make([]float64, len(c.rows))
	var queue heap.Min // by the negated distance left
	for _, b := range balls {
		limit[b.centre] = 2 * reach[b.centre]
		queue.Push(-b.radius, b.centre)
	}
	for queue.Len() > 0 {
		key, i := queue.Pop()
		if inside[i] {
			continue
		}
		inside[i] = true
		near, distances := c.lists.Row(int(i))
		for e, j := range near {
			if !inside[j] && key+distances[e] <= 0 && reach[j] <= limit[i] {
				limit[j] = max(limit[j], limit[i])
				queue.Push(key+distances[e], j)
			}
		}
	}
	return inside
}
