package reeb

import (
	"math/bits"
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

	tops, nodes, lows, unsettled []int32
	masks                        [64]uint64
	parts                        unionfind.Sets
	edges                        []Edge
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

// beginComponents adds the upper edges of v to the level set, and makes v the
// latest vertex of their components.
func (s *sweep) beginComponents(v int32) {
	above := s.above(v)
	s.upper = slices.Grow(s.upper[:0], len(above)+1)[:len(above)+1]
	clear(s.upper)
	for j, c := range above {
		s.slot[c] = int32(j + 1)
	}
	s.sought = above
	for i, e := range s.below {
		if i >= firstSettled && i&(i-1) == 0 {
			s.settle()
		}
		s.inherit(v, e, 1<<uint(i))
	}
	s.sought = above
	nodes := s.node[s.first[v]-s.base:]
	for j, c := range above {
		e := &s.upper[j+1]
		if e.hasNode == 0 {
			e.node, s.latest = s.level.Add(), append(s.latest, none)
			s.apart[c]++
		}
		nodes[j] = e.node
	}
	if len(above) < 64 {
		s.linkFew(v)
	} else {
		s.linkMany(v)
	}
	for _, c := range above {
		s.slot[c] = 0
	}
	s.wait(v, s.first[v], s.first[v+1])
}

// settle stops seeking the upper edges that have the only node there is to inherit.
// In a dense graph that is soon nearly all, and few triangles are ever visited.
func (s *sweep) settle() {
	s.unsettled = s.unsettled[:0]
	for _, c := range s.sought {
		if s.upper[s.slot[c]].hasNode == 0 && s.apart[c] > 0 || s.apart[c] > 1 {
			s.unsettled = append(s.unsettled, c)
		}
	}
	s.sought = s.unsettled
}

// inherit passes nodes to the upper edges of v, across the triangles that have the
// lower edge from as a side.
func (s *sweep) inherit(v int32, from lowerEdge, apex uint64) {
	tops, nodes := s.top[from.edge+1:from.end], s.node[from.edge+1-s.base:from.end-s.base]
	if s.mustSift(tops) {
		tops = s.sift(v, from.vertex, tops, nodes)
		if nodes = s.nodes; !s.flag {
			apex = 0
		}
	}
	slot, upper := s.slot, s.upper
	nodes = nodes[:len(tops)]
	for i, c := range tops {
		j := slot[c]
		e := &upper[j]
		if (e.node^nodes[i])&e.hasNode != 0 {
			if s.level.Link(e.node, nodes[i], c, v+1) < c {
				s.apart[c]--
			}
			nodes[i] = e.node // they are one from now on
		}
		e.apexes, e.node, e.hasNode = e.apexes|apex, nodes[i], -j>>31
	}
}

// linkFew links the upper edges of v by the triangles that have v at the bottom.
// There must be fewer than 64, so that a word holds a set of them.
//
// Few triangles need a link. Taking the longest-lived first, only a spanning
// forest of them does. And in a flag complex, if vbc and a lower vertex a make a
// tetrahedron, abc has linked the same nodes already.
func (s *sweep) linkFew(v int32) {
	parts := s.masks[:0] // the connected sets among the edges seen so far
	above, slot, upper := s.above(v), s.slot, s.upper
	for j := len(above); j > 0; j-- {
		b := above[j-1]
		tops := s.above(b)
		if s.mustSift(tops) {
			tops = s.sift(v, b, tops, nil)
		}
		joined, own := uint64(0), uint64(1)<<(j&63)
		for _, c := range tops {
			joined |= 1 << (slot[c] & 63)
		}
		apart := parts[:0]
		for _, part := range parts {
			if part&joined == 0 {
				apart = append(apart, part)
				continue
			}
			own |= part
			rest := part & joined
			for rest != 0 && upper[bits.TrailingZeros64(rest)].apexes&upper[j].apexes == 0 {
				rest &= rest - 1
			}
			if rest == 0 {
				s.level.Link(upper[j].node, upper[bits.TrailingZeros64(part&joined)].node, b, v+1)
			}
		}
		parts = append(apart, own)
	}
	for _, part := range parts {
		s.latest[s.level.Find(upper[bits.TrailingZeros64(part)].node, v+1)] = v
	}
}

// linkMany is like linkFew, for any number of edges.
func (s *sweep) linkMany(v int32) {
	above, upper := s.above(v), s.upper
	s.parts = slices.Grow(s.parts[:0], len(upper))[:len(upper)]
	for j, count := int32(len(above)), 0; j > 0; j-- {
		s.parts[j] = -1
		count++
		b := above[j-1]
		tops := s.above(b)
		if s.mustSift(tops) {
			tops = s.sift(v, b, tops, nil)
		}
		for i := 0; i < len(tops) && count > 1; i++ {
			if k := s.slot[tops[i]]; k > 0 && s.parts.Union(k, j) {
				if count--; upper[j].apexes&upper[k].apexes == 0 {
					s.level.Link(upper[j].node, upper[k].node, b, v+1)
				}
			}
		}
	}
	for j := 1; j < len(upper); j++ {
		if s.parts[j] < 0 {
			s.latest[s.level.Find(upper[j].node, v+1)] = v
		}
	}
}

// mustSift reports whether the higher neighbours of a neighbour of the vertex at
// the level need sifting: because they are those of a hub, and too many to scan,
// or because a common neighbour need not make a triangle.
func (s *sweep) mustSift(tops []int32) bool { return !s.flag || s.tooMany(tops) }

// tooMany reports whether to search tops beats scanning them.
func (s *sweep) tooMany(tops []int32) bool { return len(tops) > 16*len(s.sought)+16 }

// sift returns those of tops that make a triangle with v and u. If nodes is not
// nil, it leaves their elements of it in s.nodes.
func (s *sweep) sift(v, u int32, tops, nodes []int32) []int32 {
	s.tops, s.nodes = s.tops[:0], s.nodes[:0]
	take := func(i int) {
		if s.flag || s.complex.HasTriangle(s.order[v], s.order[u], s.order[tops[i]]) {
			if s.tops = append(s.tops, tops[i]); nodes != nil {
				s.nodes = append(s.nodes, nodes[i])
			}
		}
	}
	if s.tooMany(tops) {
		for _, c := range s.sought {
			if i, found := slices.BinarySearch(tops, c); found {
				take(i)
			}
		}
		return s.tops
	}
	for i, c := range tops {
		if s.slot[c] != 0 {
			take(i)
		}
	}
	return s.tops
}
