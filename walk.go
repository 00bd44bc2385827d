package skeleton

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/heap"
)

// An exit is a dart, with what a walk needs to know of it close at hand.
type exit struct {
	dart
	head   int32
	length float64
}

// exits returns the darts that leave each node, shortest first, on arcs that are
// not gone. With a nil gone, none is.
func (g *Graph) exits(gone []bool) [][]exit {
	exits, all := make([][]exit, len(g.Nodes)), make([]exit, 0, 2*len(g.Arcs))
	for node, leaving := range g.darts(gone) {
		first := len(all)
		for _, d := range leaving {
			all = append(all, exit{d, int32(g.head(d)), g.Arcs[d.arc()].Length})
		}
		exits[node] = all[first:]
		slices.SortStableFunc(exits[node], func(a, b exit) int { return cmp.Compare(a.length, b.length) })
	}
	return exits
}

// A walker runs Dijkstra's algorithm over a skeleton again and again, each time
// at a cost that depends only on how far it goes.
type walker struct {
	g        *Graph
	exits    [][]exit
	closed   []bool    // nodes that it may not enter
	distance []float64 // of each node, +Inf until reached
	via      []dart    // by which each node was reached
	reached  []int
	queue    heap.Min
}

func newWalker(g *Graph, exits [][]exit) *walker {
	return &walker{
		g:        g,
		exits:    exits,
		closed:   make([]bool, len(g.Nodes)),
		distance: slices.Repeat([]float64{math.Inf(1)}, len(g.Nodes)),
		via:      make([]dart, len(g.Nodes)),
	}
}

// from forgets the last walk, and starts one at node.
func (w *walker) from(node int, distance float64) {
	for _, node := range w.reached {
		w.distance[node] = math.Inf(1)
	}
	w.reached = w.reached[:0]
	w.queue.Reset()
	w.reach(node, distance, noDart)
}

// fromPlace starts a walk at both ends of the arc that holds p.
func (w *walker) fromPlace(p Place) {
	arc := &w.g.Arcs[p.Arc]
	w.from(arc.From, p.T*arc.Length)
	w.reach(arc.To, (1-p.T)*arc.Length, noDart)
}

func (w *walker) reach(node int, distance float64, via dart) {
	if distance >= w.distance[node] {
		return
	}
	if math.IsInf(w.distance[node], 1) {
		w.reached = append(w.reached, node)
	}
	w.distance[node], w.via[node] = distance, via
	w.queue.Push(distance, int32(node))
}

// nodes yields the nodes within limit, nearest first.
func (w *walker) nodes(limit float64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for w.queue.Len() > 0 {
			distance, node := w.queue.Pop()
			if distance > w.distance[node] {
				continue
			}
			if !yield(int(node)) {
				return
			}
			for _, e := range w.exits[node] {
				further := distance + e.length
				if further > limit {
					break
				}
				if further < w.distance[e.head] && !w.closed[e.head] {
					w.reach(int(e.head), further, e.dart)
				}
			}
		}
	}
}

// exhaust goes on until every node that can be reached is settled.
func (w *walker) exhaust() {
	for range w.nodes(math.Inf(1)) {
	}
}

// trail returns the darts by which node was reached, from the start.
func (w *walker) trail(node int) (darts []dart) {
	for d := w.via[node]; d != noDart; d = w.via[w.g.tail(d)] {
		darts = append(darts, d)
	}
	slices.Reverse(darts)
	return darts
}
