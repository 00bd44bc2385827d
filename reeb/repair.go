package reeb

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/internal/unionfind"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// Repaired is the result of [Repair]. If there are no links, Graph and Neighbors
// are those that were passed in.
type Repaired struct {
	// Graph is the Reeb graph of the complex with the links as bare edges. Its
	// last edges are the links, in the same order.
	Graph *Graph
	// Neighbors is the graph of the complex with the links added.
	Neighbors *neighbors.Graph
	// Links lists the edges added, shortest first.
	Links []neighbors.Edge
	// Bases is as from [Heights] if heights were measured again, and otherwise nil.
	Bases []int32
}

const (
	// partners is how many of the nearest other tips each tip is tried with.
	partners = 16
	// A link must be this many times shorter than the way round.
	leastDetour = 2
	// Earlier links count for this share of their length on the way round. So up
	// to seven tips around a missing junction make no loop, but a dotted ring does.
	linkShare = 1.0 / 3
)

// Repair closes gaps of at most the given distance in space between tips of g,
// the Reeb graph of c, within a component or between two.
//
// A tip is a highest or lowest place where the data ends, with the whole of its
// blunt end: a bump on the side of a tube is none, nor is the top of a loop. Each
// is tried with its 16 nearest others, shortest gap first, and a gap is left if
// its sides are already joined by a path not much longer than twice the gap. So
// a cut through a thick tube is closed once.
//
// Heights are then measured again across the links, by [Heights] with the same
// options, unless [WithFixedHeights] is given.
func Repair(ctx context.Context, space metric.Space, c *complex.Complex, g *Graph, distance float64, opts ...Option) (*Repaired, error) {
	config := newConfig(opts)
	if err := cmp.Or(metric.Check(space), g.Validate(), config.checkVertices(c.Graph().Len())); err != nil {
		return nil, err
	}
	if n := len(g.Height); space.Len() != n || c.Graph().Len() != n {
		return nil, fmt.Errorf("%w: the space has %d rows, the complex %d and the Reeb graph %d; make all three from the same rows",
			metric.ErrShape, space.Len(), c.Graph().Len(), n)
	}
	if !(distance >= 0) {
		return nil, fmt.Errorf("%w: the repair distance is %v; give 0 or more", metric.ErrOption, distance)
	}
	gaps, err := gauge.Watch(ctx, space, func(ctx context.Context, space metric.Space) ([]gap, error) {
		tips, err := findTips(ctx, space, c.Graph(), g.Order)
		if err != nil {
			return nil, err
		}
		return findGaps(ctx, space, tips, distance, config.workers)
	})
	if err != nil {
		return nil, err
	}
	r := &Repaired{Graph: g, Neighbors: c.Graph()}
	if r.Links, err = chooseLinks(ctx, c.Graph(), gaps); err != nil {
		return nil, err
	}
	config.report(0.25)
	if len(r.Links) > 0 {
		if err := r.addLinks(ctx, c, config); err != nil {
			return nil, err
		}
	}
	config.report(1)
	return r, nil
}

func (r *Repaired) addLinks(ctx context.Context, c *complex.Complex, config config) (err error) {
	if r.Neighbors, err = r.Neighbors.WithEdges(ctx, r.Links); err != nil {
		return err
	}
	if config.fixedHeights {
		r.Graph = &Graph{slices.Clone(r.Graph.Height), slices.Clone(r.Graph.Order), slices.Clone(r.Graph.Edges)}
	} else {
		var height []float64
		if height, r.Bases, err = Heights(ctx, r.Neighbors, WithBase(config.bases...), WithRows(config.rows), WithWorkers(config.workers)); err != nil {
			return err
		}
		if r.Graph, err = New(ctx, c, height, WithWorkers(config.workers)); err != nil {
			return err
		}
	}
	for _, link := range r.Links {
		e := Edge{int32(link.From), int32(link.To)}
		if r.Graph.below(e.High, e.Low) {
			e = Edge{e.High, e.Low}
		}
		r.Graph.Edges = append(r.Graph.Edges, e)
	}
	return nil
}

// A gap runs between the facing sides of two tips.
type gap struct {
	neighbors.Edge
	extremes neighbors.Edge // between the highest or lowest vertices of the tips
	widths   float64        // of both tips
}

// findGaps returns the gaps of at most the given distance, shortest first.
func findGaps(ctx context.Context, space metric.Space, tips []tip, distance float64, workers int) ([]gap, error) {
	if len(tips) < 2 {
		return nil, nil
	}
	extremes := make([]int32, len(tips))
	for i, t := range tips {
		extremes[i] = t.vertices[0]
	}
	near, err := neighbors.KNN(ctx, metric.Subset(space, extremes), partners, neighbors.WithWorkers(workers))
	if err != nil {
		return nil, err
	}
	var gaps []gap
	for i, a := range tips {
		for k, j := range near.Neighbors(i) {
			if int(j) > i {
				break
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if e := closest(space, a.vertices, tips[j].vertices); e.Length <= distance {
				between := neighbors.Edge{From: int(extremes[i]), To: int(extremes[j]), Length: near.Lengths(i)[k]}
				gaps = append(gaps, gap{e, between, a.width + tips[j].width})
			}
		}
	}
	slices.SortStableFunc(gaps, func(a, b gap) int { return cmp.Compare(a.Length, b.Length) })
	return gaps, nil
}

// closest returns a vertex of a and one of b that are each the nearest to the
// other. It steps back and forth from a[0], in linear time for each step.
func closest(space metric.Space, a, b []int32) neighbors.Edge {
	best := neighbors.Edge{Length: math.Inf(1)}
	for from := a[0]; ; a, b = b, a {
		to, length := least(b, func(v int32) float64 { return space.Distance(int(from), int(v)) })
		if !(length < best.Length) {
			return best
		}
		best, from = neighbors.Edge{From: int(min(from, to)), To: int(max(from, to)), Length: length}, to
	}
}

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
