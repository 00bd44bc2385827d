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
	w := newWalker(g, g.exits(nil))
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
		visits: make([]visit, len(g.Nodes)),
	}
	search.roots = sortedIndices(len(g.Nodes), func(a, b int) int { return len(w.exits[b]) - len(w.exits[a]) })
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
			w.exhaust()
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
	found  *gf2.Quotient // the arcs, modulo the loops found
	visits []visit       // to each node
	walks  int
	roots  []int // hubs first, as a root is closed to later walks
}

// A visit is the last walk that settled a node, and the tag of its way there.
type visit struct {
	walk int
	tag  uint64
}

// After a walk that reaches longWalk nodes, the next looks for loops of up to
// lookAhead times the limit, in the hope of sparing the roots around it a walk.
const longWalk, lookAhead = 256, 1.4

// candidates returns, shortest first, loops that together with those found span
// every loop no longer than limit.
func (s *loopSearch) candidates(ctx context.Context, limit float64) ([]Loop, error) {
	var loops []Loop
	byTag := map[uint64]int{} // loops of one tag differ only by loops already found
	clear(s.closed)
	for _, root := range s.roots {
		if !s.needsWalk(root) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		least := s.around(root, limit, func(last dart, tag uint64, length float64) {
			i, known := byTag[tag]
			if !known {
				byTag[tag], loops = len(loops), append(loops, s.loop(last))
			} else if length < loops[i].Length {
				loops[i] = s.loop(last)
			}
		})
		s.closed[root] = true
		if least > limit {
			// A loop through a node, with the way there and back, is a tour from root.
			for _, node := range s.reached {
				s.closed[node] = s.closed[node] || limit+2*s.distance[node] < least
			}
		}
	}
	slices.SortStableFunc(loops, func(a, b Loop) int { return cmp.Compare(a.Length, b.Length) })
	return loops, nil
}

// needsWalk reports whether node has an open arc on which a loop is missing, or is
// such a hub that to close it costs less than to let other walks pass through.
func (s *loopSearch) needsWalk(node int) bool {
	exits := s.exits[node]
	return !s.closed[node] && (len(exits) > len(s.g.Arcs)/max(len(exits), 1) ||
		slices.ContainsFunc(exits, func(e exit) bool { return !s.closed[e.head] && s.found.Tag(e.arc()) != 0 }))
}

// around reports each dart that closes a missing loop, within limit, with the
// shortest paths from root to its ends. No tour from root round a missing loop is
// shorter than least.
func (s *loopSearch) around(root int, limit float64, report func(last dart, tag uint64, length float64)) (least float64) {
	if least = limit; len(s.reached) >= longWalk {
		least *= lookAhead
	}
	s.walks++
	s.from(root, 0)
	for node := range s.nodes(least / 2) {
		distance, back := s.distance[node], s.via[node].reversed()
		if 2*distance > max(limit, least) {
			break
		}
		here := visit{walk: s.walks}
		if i := slices.IndexFunc(s.exits[node], func(e exit) bool { return e.dart == back }); i >= 0 {
			here.tag = s.visits[s.exits[node][i].head].tag ^ s.found.Tag(back.arc())
		}
		s.visits[node] = here
		for _, e := range s.exits[node] {
			there := s.visits[e.head]
			if there.walk != here.walk || e.dart == back {
				continue
			}
			if tag := here.tag ^ s.found.Tag(e.arc()) ^ there.tag; tag != 0 {
				length := distance + e.length + s.distance[e.head]
				if least = min(least, length); length <= limit {
					report(e.dart, tag, length)
				}
			}
		}
	}
	return least
}

// loop returns the cycle that last closes in the tree of the current walk.
func (s *loopSearch) loop(last dart) (loop Loop) {
	out, back := s.trail(s.g.tail(last)), s.trail(s.g.head(last))
	for len(out) > 0 && len(back) > 0 && out[0] == back[0] {
		out, back = out[1:], back[1:]
	}
	out = appendReversed(append(out, last), back)
	loop.Arcs, loop.Nodes = make([]int, len(out)), make([]int, len(out))
	for i, d := range out {
		arc := &s.g.Arcs[d.arc()]
		loop.Arcs[i], loop.Nodes[i] = d.arc(), s.g.tail(d)
		loop.Length += arc.Length
		loop.Significance += arc.Significance / float64(min(len(out), 2))
	}
	return loop
}
