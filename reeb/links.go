package reeb

import (
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/internal/unionfind"
	"github.com/skeleton/skeleton/neighbors"
)

const (
	// A link must be this many times shorter than the way round.
	leastDetour = 2
	// Earlier links count for this share of their length on the way round. So up
	// to seven tips around a missing junction make no loop, but a dotted ring does.
	linkShare = 1.0 / 3
)

// chooseLinks closes, in order, each gap that has no short way round.
func chooseLinks(ctx context.Context, g *neighbors.Graph, gaps []gap) (links []neighbors.Edge, err error) {
	if len(gaps) == 0 {
		return nil, nil
	}
	labels, count := g.Components()
	components := unionfind.New(count)
	paths := pathFinder{graph: g, links: map[int32][]neighbors.Edge{}, distance: slices.Repeat([]float64{math.Inf(1)}, g.Len())}
	for _, gap := range gaps {
		far := func(e neighbors.Edge) bool {
			return !paths.within(ctx, int32(e.From), int32(e.To), leastDetour*e.Length+gap.widths)
		}
		if components.Union(labels[gap.From], labels[gap.To]) || far(gap.extremes) && far(gap.Edge) {
			links = append(links, gap.Edge)
			// The links of a tip share one vertex, so that crossing it adds nothing to a path.
			paths.add(gap.extremes)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return links, nil
}

// A pathFinder searches small parts of a graph that gains links.
type pathFinder struct {
	graph    *neighbors.Graph
	links    map[int32][]neighbors.Edge // at each vertex
	distance []float64                  // infinite between searches
	reached  []int32
	queue    heap.Min
}

func (p *pathFinder) add(link neighbors.Edge) {
	for _, v := range [...]int32{int32(link.From), int32(link.To)} {
		p.links[v] = append(p.links[v], link)
	}
}

// within reports whether an edge, or a path of at most the given length, joins
// two vertices.
func (p *pathFinder) within(ctx context.Context, from, to int32, limit float64) bool {
	if _, joined := slices.BinarySearch(p.graph.Neighbors(int(from)), to); joined {
		return true
	}
	reach := func(v int32, d float64) {
		if d <= limit && d < p.distance[v] {
			p.distance[v], p.reached = d, append(p.reached, v)
			p.queue.Push(d, v)
		}
	}
	for reach(from, 0); p.queue.Len() > 0 && p.distance[to] > limit && ctx.Err() == nil; {
		d, v := p.queue.Pop()
		if d > p.distance[v] {
			continue
		}
		for i, w := range p.graph.Neighbors(int(v)) {
			reach(w, d+p.graph.Lengths(int(v))[i])
		}
		for _, link := range p.links[v] {
			reach(int32(link.From+link.To)-v, d+linkShare*link.Length)
		}
	}
	found := p.distance[to] <= limit
	for _, v := range p.reached {
		p.distance[v] = math.Inf(1)
	}
	p.reached = p.reached[:0]
	p.queue.Reset()
	return found
}
