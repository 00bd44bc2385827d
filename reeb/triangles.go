package reeb

import (
	"math/bits"
	"slices"
)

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
