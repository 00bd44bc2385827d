package arcs

import (
	"slices"

	"github.com/skeleton/skeleton/internal/unionfind"
)

const (
	// A body this many spacings wide holds together by its short edges alone:
	// those of up to shortSpacings.
	bodySpacings, shortSpacings = 3.0, 0.75
)

// cutContacts opens the loops that close only where two thick bodies touch, such
// as the feet of a statue.
func (d *Drawing) cutContacts(s *survey) (changed bool) {
	type contact struct {
		*arc
		knot int
	}
	var contacts []contact
	segments := make([][2]int32, d.points.Len()) // the arc and knot of each point
	for i, feet := range s.feet {
		for _, f := range feet {
			segments[f.point] = [2]int32{int32(i), f.knot}
		}
	}
	bodies := unionfind.New(d.points.Len())
	for i, a := range d.arcs {
		if a.ends[0].isTip() || a.ends[1].isTip() || !slices.ContainsFunc(a.knots, knot.isBody) {
			continue
		}
		for _, f := range s.feet[i] {
			lengths := d.sample.Graph.Lengths(int(f.point))
			for e, u := range d.sample.Graph.Neighbors(int(f.point)) {
				// Only edges along the arc count, or its two ends could join behind it.
				along := segments[u][1] - f.knot
				if segments[u][0] == int32(i) && 0 <= along && along <= 1 && lengths[e] <= shortSpacings*d.sample.Spacing[u] {
					bodies.Union(f.point, u)
				}
			}
		}
		if j := a.findContact(s.feet[i], bodies); j > 0 {
			contacts = append(contacts, contact{a, j})
		}
	}
	for _, c := range contacts {
		if !c.gone && d.isOnLoop(c.arc) {
			d.cut(c.arc, c.knot)
			changed = true
		}
	}
	for _, n := range d.nodes {
		d.splice(n)
	}
	d.sweepUp()
	return changed
}

func (k knot) isBody() bool { return k.width > bodySpacings*k.spacing }

// findContact returns the inner knot of a at which one large body gives way to another, or 0.
func (a *arc) findContact(feet []foot, bodies unionfind.Sets) int {
	// The body of each segment is the largest that has points on it.
	body, sizes := make([]int32, len(a.knots)-1), make([]int, len(a.knots)-1)
	for _, f := range feet {
		if size := bodies.Size(f.point); size > sizes[f.knot] {
			body[f.knot], sizes[f.knot] = bodies.Find(f.point), size
		}
	}
	for j := 1; j < len(body); j++ {
		if body[j] != body[j-1] && min(sizes[j], sizes[j-1]) > len(feet)/8 && a.knots[j].isBody() {
			return j
		}
	}
	return 0
}

// isOnLoop reports whether the ends of a are also joined some other way.
func (d *Drawing) isOnLoop(a *arc) bool {
	seen := map[*node]bool{a.ends[0]: true}
	for stack := []*node{a.ends[0]}; len(stack) > 0 && !seen[a.ends[1]]; {
		n := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, b := range n.arms {
			if b.arc != a && !seen[b.far()] {
				seen[b.far()], stack = true, append(stack, b.far())
			}
		}
	}
	return seen[a.ends[1]]
}
