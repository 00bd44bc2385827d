package persistence

import (
	"context"
	"math"

	"github.com/skeleton/skeleton/internal/bottleneck"
	"github.com/skeleton/skeleton/internal/unionfind"
	"github.com/skeleton/skeleton/reeb"
)

// zipAll glues, in near-linear time, the small branches and loops of a graph whose
// vertices are numbered by rank. It leaves only some of the loops that are tangled
// with large features.
//
// Gluing one fork at a time would walk the trunk beside each, and in a thick
// volume that is as long as a level set is wide.
func zipAll(ctx context.Context, g *reeb.Graph, small below) error {
	n := len(g.Order)
	z := zipper{
		small: small, height: g.Height, vertices: make([]zipVertex, n),
		edges: byHigh(g.Edges, n), next: make([]int32, len(g.Edges)), spare: g.Edges,
	}
	for range 2 {
		if err := z.choose(ctx); err != nil {
			return err
		}
		z.zipAndFlip()
	}
	g.Edges = z.edges
	return nil
}

// A zipper glues the forks that open downwards, in a graph whose vertices are
// numbered by rank.
//
// It sweeps upwards and keeps each vertex's first edge from below, and any other
// that ends a small fork with the edges kept so far. The rest it sets aside. To
// glue all forks among the kept edges is to replace them by their split tree,
// which one sweep downwards builds.
type zipper struct {
	small    below
	height   []float64
	flipped  bool
	vertices []zipVertex
	edges    []reeb.Edge // in order of High, which is complemented once set aside
	next     []int32     // the next edge with the same Low
	spare    []reeb.Edge
}

type zipVertex struct {
	first int32 // of the edges that rise from it
	mass  int32 // the most vertices on a path that rises to it
	// link is first the nearest critical vertex at or below this one, as a node
	// of the sweep, and then a lower vertex in the split tree.
	link int32
}

// choose sets aside the edges that end large forks.
func (z *zipper) choose(ctx context.Context) error {
	for v := range z.vertices {
		z.vertices[v].first = none
	}
	for i, e := range z.edges {
		z.next[i], z.vertices[e.Low].first = z.vertices[e.Low].first, int32(i)
	}
	var (
		forest  bottleneck.Forest // of the kept edges, each weighted by its lower node
		trees   unionfind.Sets
		roots   []int32   // the lowest node of each tree
		heights []float64 // of the nodes
		floor   int32     // the first node at a small depth from the latest
	)
	keep := func(low, high int32) {
		forest.Link(low, high, low, 0)
		root := min(roots[trees.Find(low)], roots[trees.Find(high)])
		trees.Union(low, high)
		roots[trees.Find(low)] = root
	}
	rest := z.edges
	for v := range int32(len(z.vertices)) {
		if v%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		count := 0
		for count < len(rest) && rest[count].High == v {
			count++
		}
		below, vertex := rest[:count], &z.vertices[v]
		rest = rest[count:]
		if count == 1 && (vertex.first == none || z.next[vertex.first] == none) {
			low := &z.vertices[below[0].Low]
			vertex.link, vertex.mass = low.link, low.mass+1
			continue
		}
		node := forest.Add()
		vertex.link, trees, roots, heights = node, append(trees, -1), append(roots, node), append(heights, z.heightOf(v))
		if vertex.mass = 0; count == 0 {
			continue
		}
		// Most small forks have a side on the trunk, so that must stay whole.
		trunk := 0
		for i, e := range below {
			if mass := z.vertices[e.Low].mass + 1; mass > vertex.mass {
				trunk, vertex.mass = i, mass
			}
		}
		keep(z.vertices[below[trunk].Low].link, node)
		if count == 1 {
			continue
		}
		for !z.small.holds(math.Abs(heights[node] - heights[floor])) {
			floor++
		}
		for i, e := range below {
			if i == trunk {
				continue
			}
			low := z.vertices[e.Low].link
			isBranch := max(roots[trees.Find(low)], roots[trees.Find(node)]) >= floor
			if isBranch || forest.Find(low, floor) == forest.Find(node, floor) {
				keep(low, node)
			} else {
				below[i].High = ^v
			}
		}
	}
	return nil
}

func (z *zipper) heightOf(v int32) float64 {
	if z.flipped {
		return z.height[len(z.height)-1-int(v)]
	}
	return z.height[v]
}

// zipAndFlip replaces the kept edges by their split tree, and turns the graph upside down.
func (z *zipper) zipAndFlip() {
	vertices, flipped := z.vertices, z.spare[:0]
	last := int32(len(vertices) - 1)
	for v := last; v >= 0; v-- {
		vertices[v].link = v
		for e := vertices[v].first; e != none; e = z.next[e] {
			high := z.edges[e].High
			if high < 0 {
				flipped = append(flipped, reeb.Edge{Low: last - ^high, High: last - v})
				continue
			}
			for vertices[high].link != high {
				vertices[high].link = vertices[vertices[high].link].link
				high = vertices[high].link
			}
			if high != v {
				vertices[high].link = v
				flipped = append(flipped, reeb.Edge{Low: last - high, High: last - v})
			}
		}
	}
	z.edges, z.spare, z.flipped = flipped, z.edges, !z.flipped
}
