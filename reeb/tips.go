package reeb

import (
	"context"
	"slices"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// A tip is a place where the data ends.
type tip struct {
	vertices []int32 // the highest or lowest first, then the rest of the blunt end
	width    float64
}

// A tipFinder tells the ends of the data from the other local extremes of height:
// the bumps on the side of a thick tube, and the tops of loops.
//
// It spreads from an extreme in layers, one edge at a time. From an end, the layers
// soon become narrower than they are distant. From a bump they reach a more extreme
// vertex first, and from the top of a loop they fork. Since a search stops at a
// more extreme vertex, all of them together take near-linear time.
type tipFinder struct {
	space metric.Space
	graph *neighbors.Graph
	// rank orders the vertices with the extremes that are sought last, and reach
	// is the highest rank at a vertex or its neighbours.
	rank, reach []int32
	seen        []int32 // by the extreme of that rank
	ball        []int32
}

const (
	// The first layer surrounds even an end, and the second has too few vertices
	// to tell a fork from a chance gap.
	firstThinLayer, firstForkedLayer = 2, 3
	// A layer has forked if no vertex is within this share of its width from both
	// of its sides. The share is 0.5 for a disc, 0.71 for a circle, and 1 for two points.
	forkedShare = 0.8
)

// findTips returns the tips at maxima of the order, and then those at minima.
func findTips(ctx context.Context, space metric.Space, g *neighbors.Graph, order []int32) ([]tip, error) {
	n := int32(len(order))
	f := tipFinder{space: space, graph: g, rank: ranks(order), reach: make([]int32, n), seen: make([]int32, n)}
	var tips []tip
	for side := range 2 {
		for v := range n {
			f.reach[v], f.seen[v] = f.rank[v], none
			for _, w := range g.Neighbors(int(v)) {
				f.reach[v] = max(f.reach[v], f.rank[w])
			}
		}
		for v := range n {
			if f.reach[v] > f.rank[v] || side == 1 && len(g.Neighbors(int(v))) == 0 {
				continue
			}
			if t, found := f.spread(ctx, v); found {
				tips = append(tips, t)
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
		}
		for v, rank := range f.rank {
			f.rank[v] = n - 1 - rank
		}
	}
	return tips, nil
}

// spread returns the tip at a local extreme, if there is one. A component that
// is no longer than it is wide is all tip.
func (f *tipFinder) spread(ctx context.Context, extreme int32) (t tip, found bool) {
	own := f.rank[extreme]
	f.ball, f.seen[extreme] = append(f.ball[:0], extreme), own
	for start, depth, forked := 0, 0, false; ctx.Err() == nil; depth++ {
		layer := f.ball[start:]
		if slices.ContainsFunc(layer, func(v int32) bool { return f.reach[v] > own }) {
			return tip{}, false
		}
		if len(layer) == 0 {
			break
		}
		width, distance, middle := f.measure(extreme, layer)
		t.width = max(t.width, width)
		if depth >= firstThinLayer && width <= distance {
			f.ball = f.ball[:start]
			break
		}
		wasForked := forked
		if forked = depth >= firstForkedLayer && middle > forkedShare*width; forked && wasForked {
			return tip{}, false // one such layer may be chance
		}
		start = len(f.ball)
		for _, v := range layer {
			for _, w := range f.graph.Neighbors(int(v)) {
				if f.seen[w] != own {
					f.ball, f.seen[w] = append(f.ball, w), own
				}
			}
		}
	}
	t.vertices = slices.Clone(f.ball)
	return t, true
}

// measure returns the distance between two opposite sides of a layer, the layer's
// mean distance from the extreme, and how near one of its vertices is to both sides.
func (f *tipFinder) measure(extreme int32, layer []int32) (width, distance, middle float64) {
	between := func(u, v int32) float64 { return f.space.Distance(int(u), int(v)) }
	one, _ := least(layer, func(v int32) float64 { return -between(layer[0], v) })
	other, _ := least(layer, func(v int32) float64 { return -between(one, v) })
	_, middle = least(layer, func(v int32) float64 { return max(between(one, v), between(other, v)) })
	for _, v := range layer {
		distance += between(extreme, v)
	}
	return between(one, other), distance / float64(len(layer)), middle
}

// least returns the first of the vertices that has the least cost, and that cost.
func least(vertices []int32, cost func(v int32) float64) (best int32, bestCost float64) {
	for i, v := range vertices {
		if c := cost(v); i == 0 || c < bestCost {
			best, bestCost = v, c
		}
	}
	return best, bestCost
}
