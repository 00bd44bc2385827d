package arcs

import (
	"context"
	"slices"

	"github.com/skeleton/skeleton/internal/unionfind"
)

// cutContacts opens the loops that close only where two thick bodies touch, such
// as the feet of a statue.
func (d *Drawing) cutContacts(ctx context.Context, s *survey) (changed bool) {
	type contact struct {
		*arc
		knot int
	}
	var contacts []contact
	bodies := unionfind.New(d.points.Len())
	for i, a := range untilDone(ctx, d.arcs) {
		if !a.ends[0].isTip() && !a.ends[1].isTip() && slices.ContainsFunc(a.knots, knot.isBody) {
			if j := d.findContact(a, s, s.feet[i], bodies); j > 0 {
				contacts = append(contacts, contact{a, j})
			}
		}
	}
	for _, c := range untilDone(ctx, contacts) {
		if !c.gone && d.isOnLoop(c.arc) {
			for _, tip := range d.cut(c.arc, c.knot) {
				tip.parted = true
			}
			changed = true
		}
	}
	return changed
}

// findContact returns an inner knot of a at which one large body gives way to another, or 0.
func (d *Drawing) findContact(a *arc, s *survey, feet []foot, bodies unionfind.Sets) int {
	for _, f := range feet {
		for u := range d.adjacent(f.point) {
			// Only edges along the arc count, or its two ends could join behind it.
			if along := s.all[u].knot - f.knot; s.all[u].arc == f.arc && 0 <= along && along <= 1 {
				bodies.Union(f.point, u)
			}
		}
	}
	// The body of each segment is the largest that has points on it.
	body, sizes := make([]int32, len(a.knots)-1), make([]int, len(a.knots)-1)
	for _, f := range feet {
		if size := bodies.Size(f.point); size > sizes[f.knot] {
			body[f.knot], sizes[f.knot] = f.point, size
		}
	}
	for j := 1; j < len(body); j++ {
		if bodies.Find(body[j]) != bodies.Find(body[j-1]) && min(sizes[j], sizes[j-1]) > len(feet)/8 &&
			!slices.ContainsFunc(a.knots[max(0, j-3):min(len(a.knots), j+4)], func(k knot) bool { return !k.isBody() }) &&
			!d.joinedNear(body[j-1], body[j], &a.knots[j]) {
			return j
		}
	}
	return 0
}

// joinedNear reports whether u and v are in one body within about two widths of k,
// whichever arcs the points between them are nearest to.
func (d *Drawing) joinedNear(u, v int32, k *knot) bool {
	away := func(w int32) float64 { return distance(k.at, d.points.Row(int(w))) }
	limit := max(2*k.width, away(u)+k.spacing, away(v)+k.spacing)
	seen := map[int32]bool{u: true}
	for queue := []int32{u}; len(queue) > 0 && !seen[v]; queue = queue[1:] {
		for w := range d.adjacent(queue[0]) {
			if !seen[w] && away(w) <= limit {
				seen[w], queue = true, append(queue, w)
			}
		}
	}
	return seen[v]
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
