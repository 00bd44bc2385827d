package persistence

import (
	"context"
	"slices"
	"sort"

	"github.com/skeleton/skeleton/internal/bottleneck"
	"github.com/skeleton/skeleton/internal/unionfind"
	"github.com/skeleton/skeleton/reeb"
)

// zipAll glues, in near-linear time, nearly all the forks of a valid graph whose
// depth below or above their saddle is small. It leaves only some of those that
// are tangled with larger ones. If a depth is small, any lesser one must be.
//
// Gluing one fork at a time would walk the trunk beside each, and in a thick
// volume that is as long as a level set is wide.
func zipAll(ctx context.Context, g *reeb.Graph, small func(saddle int32, depth float64) bool) (*reeb.Graph, error) {
	n := len(g.Order)
	z := zipper{
		small: small, height: g.Height, order: slices.Clone(g.Order),
		vertices: make([]zipVertex, n), next: make([]int32, len(g.Edges)), spare: make([]reeb.Chain, len(g.Edges)),
	}
	rank := make([]int32, n)
	for r, v := range g.Order {
		rank[v] = int32(r)
	}
	for i, e := range g.Edges {
		z.spare[i] = reeb.Chain{Low: rank[e.Low], High: rank[e.High]}
	}
	z.edges = byHigh(z.spare, n)
	for range 2 {
		if err := z.choose(ctx); err != nil {
			return nil, err
		}
		z.zipAndFlip()
	}
	edges := make([]reeb.Edge, len(z.edges))
	for i, e := range z.edges {
		edges[i] = reeb.Edge{Low: g.Order[e.Low], High: g.Order[e.High]}
	}
	return &reeb.Graph{Height: g.Height, Order: g.Order, Edges: edges}, ctx.Err()
}

// A zipper glues the forks that open downwards, in a graph whose vertices are
// numbered by rank.
//
// It sweeps upwards and keeps each vertex's first edge from below, and any other
// that ends a small fork with the edges kept so far. The rest it sets aside. To
// glue all forks among the kept edges is to replace them by their split tree,
// which one sweep downwards builds.
type zipper struct {
	small    func(saddle int32, depth float64) bool
	height   []float64
	order    []int32
	vertices []zipVertex
	edges    []reeb.Chain // in order of High, which is complemented once set aside
	next     []int32      // the next edge with the same Low
	spare    []reeb.Chain
}

type zipVertex struct {
	first int32 // of the edges that rise from it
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
		forest bottleneck.Forest // of the kept edges, each weighted by its lower node
		trees  unionfind.Sets
		roots  []int32 // the lowest node of each tree
		nodes  []int32 // as vertices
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
			vertex.link = z.vertices[below[0].Low].link
			continue
		}
		node := forest.Add()
		vertex.link, trees, roots, nodes = node, append(trees, -1), append(roots, node), append(nodes, v)
		if count == 0 {
			continue
		}
		// The shortest edge is the likeliest to be on the trunk.
		trunk := 0
		for i, e := range below {
			if e.Low > below[trunk].Low {
				trunk = i
			}
		}
		keep(z.vertices[below[trunk].Low].link, node)
		if count == 1 {
			continue
		}
		floor := z.floor(nodes)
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

// floor returns the first of the nodes that is at a small depth from the last.
func (z *zipper) floor(nodes []int32) int32 {
	saddle := z.order[nodes[len(nodes)-1]]
	return int32(sort.Search(len(nodes), func(node int) bool {
		depth := z.height[saddle] - z.height[z.order[nodes[node]]]
		return z.small(saddle, max(depth, -depth))
	}))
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
				flipped = append(flipped, reeb.Chain{Low: last - ^high, High: last - v})
				continue
			}
			for vertices[high].link != high {
				vertices[high].link = vertices[vertices[high].link].link
				high = vertices[high].link
			}
			if high != v {
				vertices[high].link = v
				flipped = append(flipped, reeb.Chain{Low: last - high, High: last - v})
			}
		}
	}
	z.edges, z.spare = flipped, z.edges
	slices.Reverse(z.order)
}
