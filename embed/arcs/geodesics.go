package arcs

import (
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/internal/quantile"
)

// UseGeodesics makes every length a difference of heights, which must be
// geodesic distances, and measures radii in the sample's graph. Call it when the
// coordinates do not keep the distances.
func (d *Drawing) UseGeodesics(ctx context.Context) error {
	if d.isEmpty() || d.fitted {
		return nil
	}
	const mostLevels = 32 // are measured on one arc
	d.intrinsic = true
	searches := make([]slabSearch, parallel.Workers(d.workers))
	return parallel.For(ctx, d.workers, len(d.arcs), 1+len(d.arcs)/256, func(worker, lo, hi int) {
		for _, a := range d.arcs[lo:hi] {
			var widths []float64
			for i := 1; i < len(a.knots); i += 1 + len(a.knots)/mostLevels {
				if k := &a.knots[i]; len(k.members) > 0 {
					widths = append(widths, searches[worker].diameter(ctx, d, k)/2)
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
func (s *slabSearch) diameter(ctx context.Context, d *Drawing, k *knot) (diameter float64) {
	// In a cloud, a search need follow only a few edges for each of a member's own.
	// In a tangle it could follow all, for every knot.
	const effort = 16
	if s.visited == nil {
		s.visited, s.member = make([]int32, len(d.height)), make([]int32, len(d.height))
	}
	graph, from := d.sample.Graph, k.members[0]
	for range 2 {
		s.search++
		edges := 0
		for _, v := range k.members {
			s.member[v], edges = s.search, edges+effort*(1+len(graph.Neighbors(int(v))))
		}
		s.queue.Reset()
		s.queue.Push(0, from)
		for left := len(k.members); left > 0 && s.queue.Len() > 0 && ctx.Err() == nil; {
			distance, v := s.queue.Pop()
			if s.visited[v] == s.search {
				continue
			}
			s.visited[v] = s.search
			if s.member[v] == s.search {
				left, from, diameter = left-1, v, distance
			}
			near := graph.Neighbors(int(v))
			if edges -= len(near); edges < 0 {
				continue
			}
			for e, u := range near {
				if s.visited[u] != s.search && math.Abs(d.height[u]-k.height) <= d.rise[u] {
					s.queue.Push(distance+graph.Lengths(int(v))[e], u)
				}
			}
		}
	}
	return diameter
}
