package skeleton

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/gf2"
)

// A Loop is a cycle of arcs that passes no node twice.
type Loop struct {
	// Arcs are in order around the loop. Arcs[i] leads from Nodes[i] to the next.
	Arcs, Nodes []int
	Length      float64
	// Significance is half the sum of its arcs', as a loop has two sides, or that
	// of its only arc. Branches that cut a loop into short arcs do not lessen it.
	Significance float64
}

// Loops returns a shortest cycle basis, shortest loop first: as many independent
// loops as [Graph.Betti] counts, of the least total length. In the plane these
// are usually the rims of the holes.
func (g *Graph) Loops(ctx context.Context) ([]Loop, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	// The greedy choice among Horton's (1987) candidates, each two shortest paths
	// from a root and an arc between them, is minimal. They are made in rounds of
	// growing length, and only around arcs on which a loop is still missing, so
	// small loops cost a local search and long ones a few searches.
	w := newWalker(g)
	chords, vectors := w.chords(), make([][]int32, len(g.Arcs))
	limit := math.Inf(1) // on the length of a loop, which is no shorter than its chord
	for bit, arc := range chords {
		vectors[arc] = []int32{int32(bit)}
		if length := g.Arcs[arc].Length; length > 0 {
			limit = min(limit, length)
		}
	}
	search := loopSearch{
		walker: w,
		found:  gf2.NewQuotient(len(chords), vectors),
		tags:   make([]uint64, len(g.Nodes)),
		seen:   make([]int, len(g.Nodes)),
	}
	search.roots = sortedIndices(len(g.Nodes), func(a, b int) int { return len(search.leaving[b]) - len(search.leaving[a]) })
	var loops []Loop
	for len(loops) < len(chords) {
		candidates, err := search.candidates(ctx, limit)
		if err != nil {
			return nil, err
		}
		for _, loop := range candidates {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if search.found.Add(loop.Arcs...) {
				loops = append(loops, loop)
			}
		}
		// Slower growth means more rounds, and faster growth more candidates.
		limit = max(1.3*limit, math.Nextafter(limit, math.Inf(1)))
	}
	return loops, nil
}

// chords returns the arcs left out of a forest of shortest paths. Few of them
// close a cycle around any one hole, which keeps the roots to search from few.
func (w *walker) chords() (chords []int) {
	for node := range w.g.Nodes {
		if math.IsInf(w.distance[node], 1) {
			w.reach(node, 0, noDart)
			w.walkTo(-1, math.Inf(1))
		}
	}
	for i := range w.g.Arcs {
		if arc := &w.g.Arcs[i]; w.via[arc.To] != forwards(i) && w.via[arc.From] != forwards(i).reversed() {
			chords = append(chords, i)
		}
	}
	return chords
}

type loopSearch struct {
	*walker
	found *gf2.Quotient // the arcs, modulo the loops found
	tags  []uint64      // of the way from the root to each node
	seen  []int         // the last walk that settled each node
	walks int
	roots []int // hubs first, as a root is closed to later walks
}

// candidates returns, shortest first, loops that together with those found span
// every loop no longer than limit.
func (s *loopSearch) candidates(ctx context.Context, limit float64) ([]Loop, error) {
	var loops []Loop
	byTag := map[uint64]int{} // loops of one tag differ only by loops already found
	clear(s.closed)
	for _, root := range s.roots {
		if !slices.ContainsFunc(s.leaving[root], func(d dart) bool { return !s.closed[d.arc()] && s.found.Tag(d.arc()) != 0 }) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s.around(root, limit, func(last dart, tag uint64, length float64) {
			i, known := byTag[tag]
			if !known {
				byTag[tag], loops = len(loops), append(loops, s.loop(last))
			} else if length < loops[i].Length {
				loops[i] = s.loop(last)
			}
		})
		for _, d := range s.leaving[root] {
			s.closed[d.arc()] = true
		}
	}
	slices.SortStableFunc(loops, func(a, b Loop) int { return cmp.Compare(a.Length, b.Length) })
	return loops, nil
}

// around visits each dart that closes a missing loop, within limit, with the
// shortest paths from root to its ends.
func (s *loopSearch) around(root int, limit float64, visit func(last dart, tag uint64, length float64)) {
	s.walks++
	s.from(root, 0)
	for node := range s.nodes(limit / 2) {
		s.seen[node], s.tags[node] = s.walks, 0
		if via := s.via[node]; via != noDart {
			s.tags[node] = s.tags[s.heads[via.reversed()]] ^ s.found.Tag(via.arc())
		}
		for _, d := range s.leaving[node] {
			other := s.heads[d]
			if s.closed[d.arc()] || s.seen[other] != s.walks {
				continue
			}
			tag := s.tags[node] ^ s.found.Tag(d.arc()) ^ s.tags[other]
			if length := s.distance[node] + s.lengths[d.arc()] + s.distance[other]; tag != 0 && length <= limit {
				visit(d, tag, length)
			}
		}
	}
}

// loop returns the cycle that last closes in the tree of the current walk.
func (s *loopSearch) loop(last dart) (loop Loop) {
	out, back := s.trail(s.g.tail(last)), s.trail(s.g.head(last))
	for len(out) > 0 && len(back) > 0 && out[0] == back[0] {
		out, back = out[1:], back[1:]
	}
	out = append(out, last)
	for _, d := range slices.Backward(back) {
		out = append(out, d.reversed())
	}
	loop.Arcs, loop.Nodes = make([]int, len(out)), make([]int, len(out))
	for i, d := range out {
		arc := &s.g.Arcs[d.arc()]
		loop.Arcs[i], loop.Nodes[i] = d.arc(), s.g.tail(d)
		loop.Length += arc.Length
		loop.Significance += arc.Significance / float64(min(len(out), 2))
	}
	return loop
}
