package arcs

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/heap"
)

const (
	// A loop whose sides are nowhere this many widths apart runs twice through
	// one body. The sides of a real hole are over two widths apart if round.
	loopWidths = 1.25
	// A hole among manyPoints is no chance, and its sides may be flat and wide.
	bodyLoopWidths, manyPoints = 0.5, 2000
	// A smaller loop under this many widths across, by a thick arc that leads
	// away from it, is a hole in the wall of that body.
	wallWidths = 2.5
	// Few points leave wide holes by chance, so a loop of n points must be
	// chancePoints/n widths wider still, up to 3.
	chancePoints = 200.0
	// A loop that is not this many spacings across, by its most thinly sampled
	// place, was closed there by chance, unless it is most of the data. In many
	// dimensions even a large ring is only a few spacings across.
	loopSpacings = 2.8
)

// cutFalseLoops opens each loop that encloses nothing, or was closed by chance.
func (d *Drawing) cutFalseLoops(ctx context.Context, detail float64) (changed bool) {
	for _, a := range untilDone(ctx, d.arcs) {
		if a.gone || slices.ContainsFunc(a.ends[:], func(n *node) bool { return n.isTip() || n.isHub() }) {
			continue
		}
		cycle := a.shortCycle()
		if cycle == nil {
			continue
		}
		o := openingOf(cycle)
		emptiest := slices.MinFunc(cycle, func(a, b arm) int { return cmp.Compare(a.support(), b.support()) })
		sparsest := slices.MaxFunc(cycle, func(a, b arm) int { return cmp.Compare(a.mostSpacing(), b.mostSpacing()) })
		switch {
		case o.widths*detail < o.least(), o.points < manyPoints && o.across*detail < wallWidths*stemWidth(cycle), detail <= 1 && d.isFilled(o):
			d.cut(emptiest.arc, len(emptiest.knots)/2)
		case o.across*detail < loopSpacings*sparsest.mostSpacing() && 2*o.points < float64(d.points.Len()):
			d.cut(sparsest.arc, sparsest.sparsest())
		default:
			continue
		}
		changed = true
	}
	return changed
}

// stemWidth returns the width of the widest body that leads away from cycle, or 0.
func stemWidth(cycle []arm) (width float64) {
	for _, a := range cycle {
		for _, b := range a.near().arms {
			if k := b.typical(); k.isBody() && !slices.ContainsFunc(cycle, func(c arm) bool { return c.arc == b.arc }) {
				width = max(width, k.width)
			}
		}
	}
	return width
}

func (a *arc) mostSpacing() float64 { return a.knots[a.sparsest()].spacing }

// sparsest returns the knot of a with the widest spacing.
func (a *arc) sparsest() (at int) {
	for i, k := range a.knots {
		if k.spacing > a.knots[at].spacing {
			at = i
		}
	}
	return at
}

// support returns the number of points at the middle of a.
func (a *arc) support() float64 { return a.knots[len(a.knots)/2].count }

// cut splits a at one of its knots into two branches, for pruning to judge.
func (d *Drawing) cut(a *arc, at int) (tips [2]*node) {
	a.remove()
	d.cuts = append(d.cuts, a.knots[at].vertex)
	for end, count := range [2]int{at + 1, len(a.knots) - at} {
		// Each stops a width short, inside its own body.
		knots := arm{a, end}.outward()[:max(2, count-2)]
		tips[end] = &node{at: knots[len(knots)-1].at, vertex: -1}
		d.nodes = append(d.nodes, tips[end])
		d.addArc(a.ends[end], tips[end], knots)
	}
	d.splice(a.ends[0]) // if it was the node of a ring
	return tips
}

// shortCycle returns the shortest cycle through a, if the way back is about as
// short as a itself and passes few nodes.
func (a *arc) shortCycle() []arm {
	const mostSteps = 64
	type step struct {
		arm
		previous int
	}
	limit := 1.5*a.length() + 2*a.ends[0].zone() + 3*loopSpacings*a.mostSpacing()
	steps, seen := []step{{arm{a, 0}, -1}}, []*node(nil)
	var queue heap.Min
	for queue.Push(0, 0); queue.Len() > 0; {
		length, i := queue.Pop()
		n := steps[i].far()
		if n == a.ends[0] {
			var cycle []arm
			for j := int(i); j >= 0; j = steps[j].previous {
				cycle = append(cycle, steps[j].arm)
			}
			slices.Reverse(cycle)
			return cycle
		}
		if slices.Contains(seen, n) {
			continue
		}
		seen = append(seen, n)
		for _, b := range n.arms {
			if b.arc == a || len(steps) == mostSteps || b.far().isTip() {
				continue
			}
			// No way is shorter than a straight line, which is quicker to measure.
			left := limit - length - distance(b.far().at, a.ends[0].at)
			if distance(n.at, b.far().at) > left {
				continue
			}
			if own := b.length(); own <= left {
				queue.Push(length+own, int32(len(steps)))
				steps = append(steps, step{b, int(i)})
			}
		}
	}
	return nil
}

// An opening says how far apart the two sides of a cycle get.
type opening struct {
	widths, across float64  // in widths, and as a distance
	points         float64  // along the cycle
	sides          [2]*knot // where they are the most widths apart
}

// least returns how many widths apart the sides of a real loop must get.
func (o opening) least() float64 {
	if o.sides[0].isBody() && o.sides[1].isBody() && o.points > manyPoints {
		return bodyLoopWidths
	}
	return loopWidths + chancePoints/max(o.points, chancePoints/3)
}

// isFilled reports whether the data is as dense between the sides as on them. A
// chance hole, among few points or in the outskirts of many, can grow into such a loop.
func (d *Drawing) isFilled(o opening) bool {
	const mostWidths, sparser, mostProbes = 4.0, 1.3, 256
	a, b := o.sides[0], o.sides[1]
	if o.widths > mostWidths || a.width+b.width == 0 {
		return false
	}
	v, spacing := a.vertex, max(a.spacing, b.spacing)
	filled := func(t float64) bool {
		var gap float64
		v, gap = d.walk(v, between(a.at, b.at, t))
		return gap < d.sample.Spacing[v] && d.sample.Spacing[v] < sparser*spacing
	}
	if o.points <= manyPoints {
		return filled(a.width / (a.width + b.width))
	}
	// Many points can show a real hole that is small, or a wall with nothing behind it.
	probes := math.Ceil(min(ratio(distance(a.at, b.at), spacing), mostProbes))
	for probe := 1.0; probe < probes; probe++ {
		if !filled(probe / probes) {
			return false
		}
	}
	return true
}

// walk goes from vertex v along the sample's graph, as near to p as it can get.
func (d *Drawing) walk(v int32, p []float64) (nearest int32, gap float64) {
	gap = math.Inf(1)
	for from := int32(-1); from != v; {
		from = v
		for _, u := range d.sample.Graph.Neighbors(int(from)) {
			if away := distance(p, d.points.Row(int(u))); away < gap {
				v, gap = u, away
			}
		}
	}
	return v, gap
}

func openingOf(cycle []arm) (o opening) {
	var knots []*knot
	for _, a := range cycle {
		o.points += a.points()
		for i := range a.knots[1:] {
			knots = append(knots, a.knot(i))
		}
	}
	furthest := func(from *knot) (index int) {
		for i, k := range knots {
			if distance(from.at, k.at) > distance(from.at, knots[index].at) {
				index = i
			}
		}
		return index
	}
	i := furthest(knots[0])
	knots = append(knots[i:], knots[:i+1]...)
	j := furthest(knots[0])
	sides := [2][]*knot{knots[:j+1], knots[j:]}
	for s, side := range sides {
		for i := 0; i < len(side); i += 1 + len(side)/16 {
			nearest, across := opening{widths: math.Inf(1)}, math.Inf(1)
			for _, other := range sides[1-s] {
				gap := distance(side[i].at, other.at)
				if widths := ratio(gap, jointWidth(side[i], other)); widths < nearest.widths {
					nearest = opening{widths: widths, sides: [2]*knot{side[i], other}}
				}
				across = min(across, gap)
			}
			if nearest.widths >= o.widths {
				o.widths, o.sides = nearest.widths, nearest.sides
			}
			o.across = max(o.across, across)
		}
	}
	return o
}

// jointWidth is the width by which the gap between two knots is judged. A stray
// track beside a road is thin, and is judged by the road.
func jointWidth(a, b *knot) float64 {
	if a.isBody() && b.isBody() {
		return (a.width + b.width) / 2
	}
	return max(a.width, b.width)
}
