package persistence

import (
	"cmp"
	"context"
	"slices"

	"github.com/skeleton/skeleton/internal/prefix"
	"github.com/skeleton/skeleton/reeb"
)

// untangle glues the given small loops of a graph whose vertices are numbered by
// rank, however they wind up and down.
//
// It covers the loops with as few windows of small height as it can, and glues
// every cycle that lies within a window, in time linear in the window's size.
func untangle(ctx context.Context, g *reeb.Graph, loops []Feature, small below) error {
	slices.SortFunc(loops, func(a, b Feature) int { return cmp.Compare(a.LowVertex, b.LowVertex) })
	ahead, done := byHigh(g.Edges, len(g.Order)), g.Edges[:0]
	w := window{top: none}
	for _, loop := range loops {
		if loop.HighVertex <= w.top {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		w.bottom, w.top = loop.LowVertex, loop.HighVertex
		for int(w.top)+1 < len(g.Height) && small.holds(g.Height[w.top+1]-loop.Low) {
			w.top++
		}
		for ; len(ahead) > 0 && ahead[0].High <= w.top; ahead = ahead[1:] {
			w.edges = append(w.edges, ahead[0])
		}
		inside := w.edges[:0]
		for _, e := range w.edges {
			if e.Low >= w.bottom {
				inside = append(inside, e)
			} else {
				done = append(done, e)
			}
		}
		w.edges = inside
		w.glueCycles()
	}
	g.Edges = append(append(done, w.edges...), ahead...)
	return nil
}

// A window is the part of a graph between two ranks, inclusive.
type window struct {
	bottom, top int32
	edges       []reeb.Edge

	// The rest numbers vertices from the bottom.
	offsets, adjacent []int32
	vertices          []searched
	visited           []int32 // in depth-first order
}

type searched struct {
	parent, next int32 // next is the index in adjacent of the edge to try
	time, reach  int32 // when it was visited, from 1, and the earliest that its subtree is joined to
	block        int32 // of the edge to its parent, named after the block's second vertex
	latest       int32 // the highest vertex so far of the block of this name
}

// glueCycles replaces each biconnected block by a path that rises through its
// vertices. Any two edges of a block are on a cycle, so nothing less would do.
func (w *window) glueCycles() {
	w.index()
	w.findBlocks()
	w.edges = w.edges[:0]
	for v := range int32(len(w.vertices)) {
		for _, u := range w.adjacent[w.offsets[v]:w.offsets[v+1]] {
			deeper := &w.vertices[v]
			if w.vertices[u].time > deeper.time {
				deeper = &w.vertices[u]
			}
			latest := &w.vertices[deeper.block].latest
			if *latest != none && *latest != v {
				w.edges = append(w.edges, reeb.Edge{Low: w.bottom + *latest, High: w.bottom + v})
			}
			*latest = v
		}
	}
}

// index lists the neighbours of each vertex.
func (w *window) index() {
	n := int(w.top-w.bottom) + 1
	w.offsets, w.adjacent, w.vertices = zeroed(w.offsets, n+2), zeroed(w.adjacent, 2*len(w.edges)), zeroed(w.vertices, n)
	for _, e := range w.edges {
		w.offsets[e.Low-w.bottom+2]++
		w.offsets[e.High-w.bottom+2]++
	}
	prefix.Sum(w.offsets)
	for _, e := range w.edges {
		low, high := e.Low-w.bottom, e.High-w.bottom
		w.adjacent[w.offsets[low+1]], w.adjacent[w.offsets[high+1]] = high, low
		w.offsets[low+1]++
		w.offsets[high+1]++
	}
}

// findBlocks is Hopcroft and Tarjan's depth-first search.
func (w *window) findBlocks() {
	w.visited = w.visited[:0]
	visit := func(v, parent int32) {
		w.visited = append(w.visited, v)
		time := int32(len(w.visited))
		w.vertices[v] = searched{parent: parent, next: w.offsets[v], time: time, reach: time, block: v, latest: none}
	}
	for root := range int32(len(w.vertices)) {
		if w.vertices[root].time != 0 {
			continue
		}
		visit(root, none)
		for v := root; v != none; {
			at := &w.vertices[v]
			if at.next == w.offsets[v+1] {
				if v = at.parent; v != none {
					w.vertices[v].reach = min(w.vertices[v].reach, at.reach)
				}
				continue
			}
			u := w.adjacent[at.next]
			if at.next++; w.vertices[u].time == 0 {
				visit(u, v)
				v = u
			} else {
				at.reach = min(at.reach, w.vertices[u].time)
			}
		}
	}
	for _, v := range w.visited {
		if at := &w.vertices[v]; at.parent != none && at.reach < w.vertices[at.parent].time {
			at.block = w.vertices[at.parent].block
		}
	}
}

// zeroed returns n zero values, in the storage of s if they fit.
func zeroed[T any](s []T, n int) []T { return append(s[:0], make([]T, n)...) }
