package arcs

import (
	"cmp"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/heap"
)

// A loop whose sides are nowhere this many widths apart runs twice through one
// body: around a hole in the wall of a tube, say. The sides of a real hole are
// over two widths apart.
const loopWidths = 1.25

// Few points leave wide holes by chance, so a loop of n points must be
// chancePoints/n widths wider still, up to 3.
const chancePoints = 200.0

// A loop that is not this many spacings across, by its most thinly sampled
// place, was closed there by chance.
const loopSpacings = 2.0

// closeSlits cuts each loop that encloses nothing.
func (d *Drawing) closeSlits(detail float64) (changed bool) {
	for _, a := range d.arcs {
		if a.gone || a.ends[0].isTip() || a.ends[1].isTip() {
			continue
		}
		cycle := a.shortCycle()
		if cycle == nil {
			continue
		}
		widths, across := opening(cycle)
		weakest := slices.MinFunc(cycle, func(a, b arm) int { return cmp.Compare(a.support(), b.support()) })
		at := len(weakest.knots) / 2
		if widths*detail >= leastOpening(cycle) {
			weakest = slices.MaxFunc(cycle, func(a, b arm) int { return cmp.Compare(a.knots[a.sparsest()].spacing, b.knots[b.sparsest()].spacing) })
			if at = weakest.sparsest(); across*detail >= loopSpacings*weakest.knots[at].spacing {
				continue
			}
		}
		d.cut(weakest.arc, at)
		changed = true
	}
	return changed
}

func leastOpening(cycle []arm) float64 {
	points := 0.0
	for _, a := range cycle {
		points += a.points()
	}
	return loopWidths + chancePoints/max(points, chancePoints/3)
}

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
	limit := 1.5*a.length() + 2*a.ends[0].zone() + 3*loopSpacings*a.knots[a.sparsest()].spacing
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
			if further := length + b.length(); further <= limit {
				queue.Push(further, int32(len(steps)))
				steps = append(steps, step{b, int(i)})
			}
		}
	}
	return nil
}

// opening returns how far apart the two sides of a cycle get, in widths and as a distance.
func opening(cycle []arm) (widths, across float64) {
	var knots []*knot
	for _, a := range cycle {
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
			leastWidths, least := math.Inf(1), math.Inf(1)
			for _, other := range sides[1-s] {
				gap := distance(side[i].at, other.at)
				leastWidths, least = min(leastWidths, ratio(gap, (side[i].width+other.width)/2)), min(least, gap)
			}
			widths, across = max(widths, leastWidths), max(across, least)
		}
	}
	return widths, across
}
