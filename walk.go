package skeleton

import (
	"iter"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/heap"
)

// A dart is an arc with a direction: twice its index, plus 1 from To to From.
type dart int32

const noDart dart = -1

func forwards(arc int) dart   { return dart(2 * arc) }
func (d dart) arc() int       { return int(d >> 1) }
func (d dart) reversed() dart { return d ^ 1 }
func (d dart) backward() bool { return d&1 == 1 }

// start returns the place that d leaves from.
func (d dart) start() Place { return Place{d.arc(), float64(d & 1)} }

func (g *Graph) tail(d dart) int { return g.head(d.reversed()) }

func (g *Graph) head(d dart) int {
	if d.backward() {
		return g.Arcs[d.arc()].From
	}
	return g.Arcs[d.arc()].To
}

// darts returns the darts that leave each node, on arcs that are not closed.
// A nil closed closes none.
func (g *Graph) darts(closed []bool) [][]dart {
	leaving := make([][]dart, len(g.Nodes))
	all := make([]dart, 2*len(g.Arcs))
	for node, degree := range g.Degrees() {
		leaving[node], all = all[:0:degree], all[degree:]
	}
	for d := range forwards(len(g.Arcs)) {
		if closed == nil || !closed[d.arc()] {
			leaving[g.tail(d)] = append(leaving[g.tail(d)], d)
		}
	}
	return leaving
}

// A walker runs Dijkstra's algorithm over a skeleton again and again, each time
// at a cost that depends only on how far it goes.
type walker struct {
	g        *Graph
	leaving  [][]dart
	heads    []int32   // of each dart; with lengths, what a walk reads, kept compact
	lengths  []float64 // of each arc
	closed   []bool    // arcs that it may not use
	distance []float64 // of each node, +Inf until reached
	via      []dart    // by which each node was reached
	reached  []int
	queue    heap.Min
}

func newWalker(g *Graph) *walker {
	heads, lengths := make([]int32, 2*len(g.Arcs)), make([]float64, len(g.Arcs))
	for d := range forwards(len(g.Arcs)) {
		heads[d], lengths[d.arc()] = int32(g.head(d)), g.Arcs[d.arc()].Length
	}
	return &walker{
		g:        g,
		heads:    heads,
		lengths:  lengths,
		leaving:  g.darts(nil),
		closed:   make([]bool, len(g.Arcs)),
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
			for _, d := range w.leaving[node] {
				if further := distance + w.lengths[d.arc()]; further <= limit && !w.closed[d.arc()] {
					w.reach(int(w.heads[d]), further, d)
				}
			}
		}
	}
}

// walkTo goes on until it has settled target, or else everything within limit.
func (w *walker) walkTo(target int, limit float64) {
	for node := range w.nodes(limit) {
		if node == target {
			return
		}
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

// detour returns the shortest way from an arc's From to its To without it, and
// its length, which is +Inf if there is none within limit.
func (w *walker) detour(arc int, limit float64) (darts []dart, length float64) {
	defer func(was bool) { w.closed[arc] = was }(w.closed[arc])
	w.closed[arc] = true
	from, to := w.g.Arcs[arc].From, w.g.Arcs[arc].To
	w.from(from, 0)
	if w.walkTo(to, limit); math.IsInf(w.distance[to], 1) {
		return nil, w.distance[to]
	}
	return w.trail(to), w.distance[to]
}
