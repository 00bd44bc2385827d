package arcs

import (
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/internal/quantile"
)

// A stub left where two fronts meet is up to this many widths plus this many
// spacings long.
const stubWidths, stubSpacings = 2.0, 1.5

// Where level sets fork, the height of a branch is already what it stands clear
// by, and needs only this share of the widths.
const offshootShare = 0.5

// isOffshoot reports whether a is a branch that leaves its junction the same way,
// up or down, as another arc.
func (a *arc) isOffshoot() bool {
	end := slices.IndexFunc(a.ends[:], (*node).isTip)
	if end < 0 || a.ends[1-end].isHub() {
		return false
	}
	rises := func(b arm) bool { return b.knot(len(b.knots)/2).height > b.knot(0).height }
	own := arm{a, 1 - end}
	return slices.ContainsFunc(own.near().arms, func(b arm) bool { return b != own && rises(b) == rises(own) })
}

// UseGeodesics makes every length a difference of heights, which must be
// geodesic distances, and measures radii in the sample's graph. Call it when the
// coordinates do not keep the distances.
func (d *Drawing) UseGeodesics(ctx context.Context) error {
	if d.isEmpty() || d.fitted {
		return nil
	}
	d.intrinsic = true
	searches := make([]slabSearch, parallel.Workers(d.workers))
	return parallel.For(ctx, d.workers, len(d.arcs), 1+len(d.arcs)/256, func(worker, lo, hi int) {
		for _, a := range d.arcs[lo:hi] {
			var widths []float64
			for i := range a.knots {
				if k := &a.knots[i]; len(k.members) > 0 && ctx.Err() == nil {
					widths = append(widths, searches[worker].diameter(d, k)/2)
				}
			}
			// Level sets are wider at junctions, where they cut two branches.
			width := quantile.Median(widths)
			for i := range a.knots {
				a.knots[i].width, a.knots[i].radius = width, width/math.Sqrt(3)
			}
		}
	})
}

// Tidy prunes stubs and merges close junctions by lengths and widths alone.
func (d *Drawing) Tidy(ctx context.Context, p Pruning) error {
	for round := 0; round < mostRounds && !d.isEmpty() && ctx.Err() == nil && d.prune(p); round++ {
	}
	return ctx.Err()
}

// dropCurls removes the loops at a junction that are no longer than a stub and back.
func (d *Drawing) dropCurls(detail float64) (changed bool) {
	for _, a := range d.arcs {
		if n := a.ends[0]; !a.gone && n == a.ends[1] && !a.isRing() && !n.isHub() && detail*d.lengthSignificance(a) < 2 {
			a.remove()
			for _, k := range a.knots {
				n.members = append(n.members, k.members...)
			}
			d.splice(n)
			changed = true
		}
	}
	return changed
}

// lengthSignificance returns the length of a over that of a stub on the curves around it.
func (d *Drawing) lengthSignificance(a *arc) float64 {
	const rivals = 16 // bounds the work at a hub
	middle := &a.knots[len(a.knots)/2]
	own := max(middle.width, middle.radius)
	width := own
	for _, n := range a.ends {
		for _, b := range n.arms[:min(len(n.arms), rivals)] {
			width = max(width, b.knot(min(4, len(b.knots)/2)).width)
		}
	}
	if width = (own + width) / 2; !d.fitted && a.isOffshoot() {
		width *= offshootShare
	}
	return ratio(d.length(a), stubWidths*width+stubSpacings*middle.spacing)
}

func (d *Drawing) length(a *arc) (length float64) {
	if !d.intrinsic {
		return a.length()
	}
	for i := range a.knots[1:] {
		length += d.geodesic(a, i)
	}
	return length
}

// geodesic returns the length of a from knot i to the next.
func (d *Drawing) geodesic(a *arc, i int) float64 {
	from, to := &a.knots[i], &a.knots[i+1]
	length := math.Abs(to.height - from.height)
	// Where the graph is itself a curve, two fronts can meet inside an edge.
	if from.count == 1 && to.count == 1 && from.width == 0 {
		if e, ok := slices.BinarySearch(d.sample.Graph.Neighbors(int(from.vertex)), to.vertex); ok {
			return d.sample.Graph.Lengths(int(from.vertex))[e]
		}
	}
	return length
}

// A slabSearch finds shortest paths near one level set.
type slabSearch struct {
	queue   heap.Min
	visited []int32 // the search that last visited each vertex
	member  []int32 // the last search among whose targets each vertex was
	search  int32
}

// diameter estimates the greatest distance between the members of k, by going
// to the furthest twice.
func (s *slabSearch) diameter(d *Drawing, k *knot) (diameter float64) {
	if s.visited == nil {
		s.visited, s.member = make([]int32, len(d.height)), make([]int32, len(d.height))
	}
	graph, from := d.sample.Graph, k.members[0]
	for range 2 {
		s.search++
		for _, v := range k.members {
			s.member[v] = s.search
		}
		s.queue.Reset()
		s.queue.Push(0, from)
		for left := len(k.members); left > 0 && s.queue.Len() > 0; {
			distance, v := s.queue.Pop()
			if s.visited[v] == s.search {
				continue
			}
			s.visited[v] = s.search
			if s.member[v] == s.search {
				left, from, diameter = left-1, v, distance
			}
			for e, u := range graph.Neighbors(int(v)) {
				if s.visited[u] != s.search && math.Abs(d.height[u]-k.height) <= d.rise[u] {
					s.queue.Push(distance+graph.Lengths(int(v))[e], u)
				}
			}
		}
	}
	return diameter
}
