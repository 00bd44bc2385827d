package reeb

import (
	"slices"

	"github.com/skeleton/skeleton/internal/bottleneck"
	"github.com/skeleton/skeleton/internal/unionfind"
)

// A sweep follows the components of a level set as it rises through a complex.
//
// The level set is a graph: it has a node on each edge that crosses the level,
// and each triangle that crosses links two of them. The rank at which a link will
// end is known when it begins. A maximum spanning forest under those weights
// never needs a replacement for a link that ends (Parsa, 2012), so a split costs
// no search.
//
// A triangle a < b < c links ab to ac until b, and then ac to bc until c. The
// second link lasts as long as both of its edges, so bc just shares the node of ac.
type sweep struct {
	*ranked
	flag bool

	level  bottleneck.Forest
	latest []int32 // for a node that stands for a component, its highest vertex so far
	node   []int32 // of each edge, from edge base on
	base   int32
	apart  []int32 // at least the number of separate nodes among the edges that reach each vertex

	// A vertex that the level has passed waits at the top of its lowest edge
	// that still crosses. So the queue at v is the lower neighbours of v.
	queue   []int32
	waiting []waiter

	// These describe the vertex at the level. Its upper edges are numbered from 1,
	// so that the inner loops can treat all other edges as edge 0 and not branch.
	below  []lowerEdge
	upper  []upperEdge
	slot   []int32 // the number of the upper edge to each vertex
	sought []int32 // the higher neighbours whose triangles still matter

	edges []Edge // the result

	// The rest is scratch space.
	tops, nodes, lows, unsettled []int32
	masks                        [64]uint64
	parts                        unionfind.Sets
}

type waiter struct{ next, edge, end int32 }

// A lowerEdge rises from a vertex, whose further edges run from edge+1 to end.
type lowerEdge struct{ vertex, edge, end int32 }

type upperEdge struct {
	apexes  uint64 // a bit for each of the first lower edges that it makes a triangle with
	node    int32
	hasNode int32 // all ones or all zeros
}

const (
	checkEvery   = 1 << 14 // edges between calls to proceed
	firstSettled = 16      // lower edges; settling is tried again each time they double
)

// sweepSlab returns the Reeb edges that rise to the ranks from lo to hi. It calls
// proceed now and then, and gives up if that returns false.
func sweepSlab(r *ranked, lo, hi int32, proceed func(v int32) bool) []Edge {
	// The level set at lo, and the latest vertex of each of its components, depend
	// only on the vertices that have an edge across it.
	matters := func(v int32) bool { return r.first[v] < r.first[v+1] && r.top[r.first[v+1]-1] >= lo }
	start := int32(0)
	for start < lo && !matters(start) {
		start++
	}
	n, nodes := len(r.order), int(hi-start)*2
	s := &sweep{
		ranked: r, flag: r.complex.IsFlag(),
		level: bottleneck.New(nodes), latest: make([]int32, 0, nodes),
		node: make([]int32, r.first[hi]-r.first[start]), base: r.first[start],
		queue: slices.Repeat([]int32{none}, n), waiting: make([]waiter, hi), slot: make([]int32, n), apart: make([]int32, n),
		edges: make([]Edge, 0, (hi-lo)+(hi-lo)/4),
	}
	for v, checked := start, s.base; v < hi; v++ {
		if r.first[v]-checked >= checkEvery {
			if checked = r.first[v]; !proceed(v) {
				return nil
			}
		}
		s.collectBelow(v)
		if v >= lo {
			s.endComponents(v)
		}
		if matters(v) {
			s.beginComponents(v)
		}
	}
	return s.edges
}

// wait queues v at the top of edge, unless that is the end of its edges.
func (s *sweep) wait(v, edge, end int32) {
	if edge < end {
		head := &s.queue[s.top[edge]]
		s.waiting[v], *head = waiter{*head, edge, end}, v
	}
}

// collectBelow lists the lower edges of v, and moves their vertices on.
func (s *sweep) collectBelow(v int32) {
	below := s.below[:0]
	for a := s.queue[v]; a != none; {
		w := s.waiting[a]
		below = append(below, lowerEdge{a, w.edge, w.end})
		s.wait(a, w.edge+1, w.end)
		a = w.next
	}
	s.below = below
}

// endComponents adds a Reeb edge for each component that reaches v from below.
func (s *sweep) endComponents(v int32) {
	lows, previous := s.lows[:0], none
	for _, e := range s.below {
		node := s.node[e.edge-s.base]
		if node == previous {
			continue
		}
		previous = node
		if latest := &s.latest[s.level.Find(node, v)]; *latest != none {
			lows, *latest = append(lows, *latest), none
		}
	}
	if s.lows = lows; len(lows) > 1 {
		slices.Sort(lows)
	}
	for _, low := range lows {
		s.edges = append(s.edges, Edge{s.order[low], s.order[v]})
	}
}
