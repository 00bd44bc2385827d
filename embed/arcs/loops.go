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

// closeSlits cuts each loop that encloses nothing.
func (d *Drawing) closeSlits(detail float64) (changed bool) {
	for _, a := range d.arcs {
		if a.gone || a.ends[0].isTip() || a.ends[1].isTip() {
			continue
		}
		cycle := a.shortCycle()
		if cycle == nil || !d.isSlit(cycle, detail) {
			continue
		}
		weakest := slices.MinFunc(cycle, func(a, b arm) int { return cmp.Compare(a.support(), b.support()) })
		d.cut(weakest.arc, len(weakest.knots)/2)
		d.splice(weakest.ends[0])
		changed = true
	}
	return changed
}

func (d *Drawing) isSlit(cycle []arm, detail float64) bool {
	least, points := loopWidths, 0.0
	if !d.sample.Lattice {
		for _, a := range cycle {
			points += a.points()
		}
		least += chancePoints / max(points, chancePoints/3)
	}
	return opening(cycle)*detail < least
}

// support returns the number of points at the middle of a.
func (a *arc) support() float64 { return a.knots[len(a.knots)/2].count }

// cut splits a at one of its inner knots into two branches, for pruning to judge.
func (d *Drawing) cut(a *arc, at int) (tips [2]*node) {
	a.remove()
	for end, count := range [2]int{at + 1, len(a.knots) - at} {
		// Each stops a width short, inside its own body.
		knots := arm{a, end}.outward()[:max(2, count-2)]
		tips[end] = &node{at: knots[len(knots)-1].at, vertex: -1}
		d.nodes = append(d.nodes, tips[end])
		d.addArc(a.ends[end], tips[end], knots)
	}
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
	limit := 1.5*a.length() + 2*a.ends[0].zone()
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

// opening returns how many widths apart the two sides of a cycle get.
func opening(cycle []arm) float64 {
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
	sides, widest := [2][]*knot{knots[:j+1], knots[j:]}, 0.0
	for s, side := range sides {
		for i := 0; i < len(side); i += 1 + len(side)/16 {
			least := math.Inf(1)
			for _, other := range sides[1-s] {
				least = min(least, ratio(distance(side[i].at, other.at), (side[i].width+other.width)/2))
			}
			widest = max(widest, least)
		}
	}
	return widest
}
