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

	// A vertex that the level has passed waits at the top of its lowest edge
	// that still crosses. So the queue at v is the lower neighbours of v.
	queue   []int32
	waiting []waiter
	slot    []int32 // one more than the number of the latest edge to reach each vertex

	below, hits []int32
	apexes      []uint64 // for each upper edge, some lower neighbours that it makes a triangle with
	parts       unionfind.Sets
	edges       []Edge
}

type waiter struct{ next, edge int32 }

// checkEvery is the number of edges between calls to proceed.
const checkEvery = 1 << 14

// sweepSlab returns the Reeb edges that rise to the ranks from lo to hi. It calls
// proceed now and then, and gives up if that returns false.
func sweepSlab(r *ranked, lo, hi int32, proceed func(v int32) bool) []Edge {
	// The level set at lo, and the latest vertex of each of its components, depend
	// only on the vertices that have an edge across it.
	matters := func(v int32) bool { return v >= lo || r.first[v] < r.first[v+1] && r.top[r.first[v+1]-1] >= lo }
	start := int32(0)
	for !matters(start) {
		start++
	}
	n, nodes := len(r.order), int(hi-start)*3/2
	s := &sweep{
		ranked: r, flag: r.complex.IsFlag(),
		level: bottleneck.New(nodes), latest: make([]int32, 0, nodes),
		node: make([]int32, r.first[hi]-r.first[start]), base: r.first[start],
		queue: slices.Repeat([]int32{none}, n), waiting: make([]waiter, hi), slot: make([]int32, n),
		edges: make([]Edge, 0, (hi-lo)+(hi-lo)/4),
	}
	for v, due := start, int32(0); v < hi; v++ {
		if r.first[v] >= due {
			if due = r.first[v] + min(checkEvery, int32(len(r.top))-r.first[v]+1); !proceed(v) {
				return nil
			}
		}
		s.collectBelow(v)
		if v >= lo {
			s.endComponents(v)
		}
		if matters(v) && r.first[v] < r.first[v+1] {
			s.continueNodes(v)
			s.linkAbove(v)
			s.wait(v, r.first[v])
		}
	}
	return s.edges
}

// wait queues v at the top of edge, if that is one of its own.
func (s *sweep) wait(v, edge int32) {
	w := &s.waiting[v]
	if w.edge = edge; edge < s.first[v+1] {
		head := &s.queue[s.top[edge]]
		w.next, *head = *head, v
	}
}

// collectBelow lists the lower neighbours of v, and moves them to their next edges.
func (s *sweep) collectBelow(v int32) {
	below := s.below[:0]
	for a := s.queue[v]; a != none; {
		w := s.waiting[a]
		below = append(below, a)
		s.wait(a, w.edge+1)
		a = w.next
	}
	s.below = below
}

// endComponents adds a Reeb edge for each component that reaches v from below.
func (s *sweep) endComponents(v int32) {
	lows, previous := s.hits[:0], none
	for _, a := range s.below {
		node := s.node[s.waiting[a].edge-1-s.base]
		if node == previous {
			continue
		}
		previous = node
		if latest := &s.latest[s.level.Find(node, v)]; *latest != none {
			lows, *latest = append(lows, *latest), none
		}
	}
	if s.hits = lows; len(lows) > 1 {
		slices.Sort(lows)
	}
	for _, low := range lows {
		s.edges = append(s.edges, Edge{s.order[low], s.order[v]})
	}
}

// continueNodes gives each upper edge of v a node, by the triangles that have v
// in the middle.
func (s *sweep) continueNodes(v int32) {
	above, first := s.above(v), s.first[v]
	nodes := s.node[first-s.base:][:len(above)]
	s.apexes = slices.Grow(s.apexes[:0], len(above))[:len(above)]
	s.hits = slices.Grow(s.hits[:0], len(above)+1)
	for j, c := range above {
		s.slot[c], nodes[j], s.apexes[j] = first+int32(j)+1, none, 0
	}
	for i, a := range s.below {
		for _, ac := range s.triangles(v, a, s.waiting[a].edge) {
			c := s.top[ac]
			j, node := s.slot[c]-1-first, s.node[ac-s.base]
			s.apexes[j] |= 1 << uint(i)
			if nodes[j] != node && nodes[j] != none {
				s.level.Link(nodes[j], node, c, v+1)
			}
			nodes[j] = node
		}
	}
	for j, node := range nodes {
		if node == none {
			nodes[j] = s.level.Add()
			s.latest = append(s.latest, none)
		}
	}
}

// linkAbove links the upper edges of v by the triangles that have v at the
// bottom, and makes v the latest vertex of their components.
//
// Few triangles need a link. Taking the longest-lived first, only a spanning
// forest of them does. And in a flag complex, if vbc and a lower vertex a make a
// tetrahedron, abc has linked the same nodes already.
func (s *sweep) linkAbove(v int32) {
	above, first := s.above(v), s.first[v]
	nodes := s.node[first-s.base:][:len(above)]
	s.parts = slices.Grow(s.parts[:0], len(above))[:len(above)]
	for j := int32(len(above)) - 1; j >= 0; j-- {
		s.parts[j] = -1
		b := above[j]
		hits := s.triangles(v, b, s.first[b])
		for i, bc := range hits {
			k := s.slot[s.top[bc]] - 1 - first
			if hits[i] = k; s.flag && s.apexes[j]&s.apexes[k] != 0 {
				s.parts.Union(k, j)
			}
		}
		for _, k := range hits {
			if s.parts.Union(k, j) {
				s.level.Link(nodes[j], nodes[k], b, v+1)
			}
		}
	}
	for j, parent := range s.parts {
		if parent < 0 {
			s.latest[s.level.Find(nodes[j], v+1)] = v
		}
	}
}

// triangles returns the upper edges of u, from the given one on, that make a
// triangle with v. They must end above v. The next call reuses the result.
func (s *sweep) triangles(v, u, from int32) []int32 {
	tops, above := s.top[from:s.first[u+1]], s.above(v)
	hits, count := s.hits[:len(above)+1], int32(0)
	if len(tops) > 16*len(above)+16 { // u is a hub
		for _, c := range above {
			if i, found := slices.BinarySearch(tops, c); found {
				hits[count] = from + int32(i)
				count++
			}
		}
	} else {
		first, slot := s.first[v], s.slot
		for i, c := range tops {
			hits[count] = from + int32(i)
			count += less(first, slot[c])
		}
	}
	if s.flag {
		return hits[:count]
	}
	return slices.DeleteFunc(hits[:count], func(edge int32) bool {
		return !s.complex.HasTriangle(s.order[v], s.order[u], s.order[s.top[edge]])
	})
}
