package persistence

import (
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/reeb"
)

// A fork is a feature as the sweep meets it: two paths that lead back from a
// saddle. For a loop they end at the same vertex. For a branch the first ends
// at the tip, and the second just beyond the tip's height. Both start at the
// saddle, and neither need be monotone.
type fork struct {
	loop  bool
	paths [2][]int32
	size  float64 // the persistence
}

// A judge decides which forks are glued shut. It sees the vertices of the
// original graph.
type judge interface {
	// reach bounds the persistence of the forks at saddle that may be glued.
	reach(saddle int32) float64
	glues(f *fork) bool
}

// A gluer edits a Reeb graph whose vertices are numbered by rank. Edge e has
// the two halves 2e and 2e+1, each in the doubly linked list of its vertex.
type gluer struct {
	source           *reeb.Graph
	height           []float64 // of each vertex
	first            []int32   // of each vertex, or none
	at, next, before []int32   // of each half; at is none once the edge is gone

	// flip is 0 when sweeping upwards and -1 when sweeping downwards, so that
	// v^flip rises along the sweep.
	flip int32

	widest  int      // a search gives up with more than this many edges waiting
	search  uint32   // counts searches
	steps   int      // counts the edges that they have followed
	looks   int      // counts those that they have looked at
	reached []uint32 // 2*search + side, for each vertex
	via     []int32  // the half by which each vertex was reached
	queue   heap.Min
	fork    fork
	edges   []int32 // of the fork
	ranks   []int32 // of the fork
}

const none = -1

// settle glues every fork that j condemns, sweeping up and down until none is left.
func (w *gluer) settle(ctx context.Context, j judge) error {
	for quiet := 0; quiet < 2; w.flip = ^w.flip {
		glued, err := w.sweep(ctx, j)
		if err != nil {
			return err
		}
		if quiet++; glued {
			quiet = 0
		}
	}
	w.flip = 0
	return nil
}

func newGluer(g *reeb.Graph) *gluer {
	n, halves := len(g.Order), 2*len(g.Edges)
	w := &gluer{
		source: g, widest: math.MaxInt, height: make([]float64, n), first: make([]int32, n), reached: make([]uint32, n), via: make([]int32, n),
		at: make([]int32, halves), next: make([]int32, halves), before: make([]int32, halves),
	}
	rank := w.via
	for r, v := range g.Order {
		rank[v], w.first[r], w.height[r] = int32(r), none, g.Height[v]
	}
	for e, edge := range g.Edges {
		w.link(int32(2*e), rank[edge.Low])
		w.link(int32(2*e+1), rank[edge.High])
	}
	return w
}

func (w *gluer) link(half, v int32) {
	w.at[half], w.before[half], w.next[half] = v, none, w.first[v]
	if w.first[v] != none {
		w.before[w.first[v]] = half
	}
	w.first[v] = half
}

func (w *gluer) unlink(half int32) {
	before, next := w.before[half], w.next[half]
	if before == none {
		w.first[w.at[half]] = next
	} else {
		w.next[before] = next
	}
	if next != none {
		w.before[next] = before
	}
	w.at[half] = none
}

func (w *gluer) graph() *reeb.Graph {
	order := w.source.Order
	g := &reeb.Graph{Height: w.source.Height, Order: order, Edges: make([]reeb.Edge, 0, len(w.source.Edges))}
	for v, half := range w.first {
		for ; half != none; half = w.next[half] {
			if u := w.at[half^1]; u > int32(v) {
				g.Edges = append(g.Edges, reeb.Edge{Low: order[v], High: order[u]})
			}
		}
	}
	return g
}

// rivals is how many of the edges already kept at a saddle a further edge is
// compared with. It keeps a hub linear.
const rivals = 64

// sweep visits the saddles in turn, and reports whether it glued anything.
func (w *gluer) sweep(ctx context.Context, j judge) (glued bool, err error) {
	var pending, kept []int32 // halves at the far end of the edges that lead back
	n := int32(len(w.first))
	for step := range n {
		saddle := step
		if w.flip != 0 {
			saddle = n - 1 - step
		}
		pending, kept = pending[:0], kept[:0]
		for half := w.first[saddle]; half != none; half = w.next[half] {
			if w.at[half^1]^w.flip < saddle^w.flip {
				pending = append(pending, half^1)
			}
		}
		if len(pending) < 2 || j.reach(w.source.Order[saddle]) < 0 {
			continue
		}
		for _, half := range pending {
			for i := len(kept) - 1; i >= max(0, len(kept)-rivals); i-- {
				if err := ctx.Err(); err != nil {
					return false, err
				}
				if w.findFork(saddle, half, kept[i], j.reach(w.source.Order[saddle])) && j.glues(&w.fork) {
					kept = slices.Delete(kept, i, i+1)
					half, glued, i = w.zip(), true, len(kept)
				}
			}
			kept = append(kept, half)
		}
	}
	return glued, nil
}

// findFork searches back from saddle along the edges of halves a and b, always
// at the vertex nearest the sweep, until the two sides meet or one runs out. It
// gives up beyond reach.
func (w *gluer) findFork(saddle, a, b int32, reach float64) bool {
	w.search++
	w.queue.Reset()
	var waiting [2]int
	push := func(half int32, side int32) {
		w.queue.Push(-float64(w.at[half]^w.flip), 2*half+side)
		waiting[side]++
		w.steps++
	}
	push(a, 0)
	push(b, 1)
	furthest := [2]int32{saddle, saddle}
	for {
		_, item := w.queue.Pop()
		half, side := item/2, item%2
		v := w.at[half]
		waiting[side]--
		mine := 2*w.search + uint32(side)
		if w.reached[v] == mine^1 {
			w.trace(saddle, true, w.via[v], half)
			return true
		}
		if w.reached[v] != mine {
			if w.depth(saddle, v) > reach || w.queue.Len() > w.widest {
				return false
			}
			w.reached[v], w.via[v] = mine, half
			if v^w.flip < furthest[side]^w.flip {
				furthest[side] = v
			}
			for out := w.first[v]; out != none; out = w.next[out] {
				w.looks++
				if u := w.at[out^1]; u^w.flip < saddle^w.flip && w.reached[u] != mine {
					push(out^1, side)
				}
			}
		}
		if waiting[side] == 0 {
			_, beyond := w.queue.Peek()
			w.trace(saddle, false, w.via[furthest[side]], beyond/2)
			return true
		}
	}
}

// depth returns the difference in height between two vertices.
func (w *gluer) depth(u, v int32) float64 {
	return math.Abs(w.height[u] - w.height[v])
}

// trace fills in the fork whose paths end with the halves a and b.
func (w *gluer) trace(saddle int32, loop bool, a, b int32) {
	f := &w.fork
	f.loop, f.size = loop, 0
	w.edges, w.ranks = w.edges[:0], append(w.ranks[:0], saddle)
	for side, half := range [2]int32{a, b} {
		path := f.paths[side][:0]
		for {
			v := w.at[half]
			path, w.edges, w.ranks = append(path, w.source.Order[v]), append(w.edges, half/2), append(w.ranks, v)
			if loop || side == 0 {
				f.size = max(f.size, w.depth(saddle, v))
			}
			if w.at[half^1] == saddle {
				break
			}
			half = w.via[w.at[half^1]]
		}
		f.paths[side] = append(path, w.source.Order[saddle])
		slices.Reverse(f.paths[side])
	}
}

// zip replaces the edges of the fork by one monotone path through its vertices,
// and returns the far half of the path's edge at the saddle.
func (w *gluer) zip() int32 {
	for _, e := range w.edges {
		w.unlink(2 * e)
		w.unlink(2*e + 1)
	}
	slices.Sort(w.ranks)
	ranks := slices.Compact(w.ranks)
	if w.flip == 0 {
		slices.Reverse(ranks)
	}
	for i, e := range w.edges[:len(ranks)-1] {
		w.link(2*e, ranks[i])
		w.link(2*e+1, ranks[i+1])
	}
	return 2*w.edges[0] + 1
}
