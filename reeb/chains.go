package reeb

import (
	"slices"

	"github.com/skeleton/skeleton/internal/prefix"
)

// Chains is a Reeb graph with its regular vertices, those with one edge below and
// one above, gathered into arcs between the others.
type Chains struct {
	Nodes []int32 // the critical vertices, lowest first
	Arcs  []Edge  // between indices into Nodes, in order of Low

	offsets, vertices []int32
}

// Vertices returns the regular vertices of an arc, lowest first. The caller must
// not change them.
func (c *Chains) Vertices(arc int) []int32 {
	lo, hi := c.offsets[arc], c.offsets[arc+1]
	return c.vertices[lo:hi:hi]
}

// Chains cuts g at its critical vertices, in linear time. The error is that of
// [Graph.Validate].
func (g *Graph) Chains() (*Chains, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	const several = none - 1
	type vertex struct {
		below int32 // its lower neighbour, none or several
		// tag counts the upper edges. Then it is the arc that a regular vertex is on,
		// or the complement of the node of a critical one.
		tag int32
	}
	vertices := slices.Repeat([]vertex{{below: none}}, len(g.Order))
	for _, e := range g.Edges {
		vertices[e.Low].tag++
		if high := &vertices[e.High]; high.below == none {
			high.below = e.Low
		} else {
			high.below = several
		}
	}
	regular := func(v vertex) bool { return v.below >= 0 && v.tag == 1 }
	nodes, arcs := len(vertices), len(g.Edges)
	for _, v := range vertices {
		if regular(v) {
			nodes, arcs = nodes-1, arcs-1
		}
	}
	c := &Chains{make([]int32, 0, nodes), make([]Edge, 0, arcs), make([]int32, arcs+2), make([]int32, len(vertices)-nodes)}
	unused := make([]int32, 0, nodes) // the next arc to leave each node
	// leave returns the arc of an edge that rises from v.
	leave := func(v int32) int32 {
		tag := vertices[v].tag
		if tag >= 0 {
			return tag
		}
		unused[^tag]++
		return unused[^tag] - 1
	}
	for _, v := range g.Order {
		at := &vertices[v]
		if regular(*at) {
			at.tag = leave(at.below)
			c.offsets[at.tag+2]++
			continue
		}
		node := int32(len(c.Nodes))
		c.Nodes, unused = append(c.Nodes, v), append(unused, int32(len(c.Arcs)))
		for range at.tag {
			c.Arcs = append(c.Arcs, Edge{Low: node})
		}
		at.tag = ^node
	}
	for _, e := range g.Edges {
		if tag := vertices[e.High].tag; tag < 0 {
			c.Arcs[leave(e.Low)].High = ^tag
		}
	}
	prefix.Sum(c.offsets)
	for _, v := range g.Order {
		if arc := vertices[v].tag; arc >= 0 {
			c.vertices[c.offsets[arc+1]] = v
			c.offsets[arc+1]++
		}
	}
	c.offsets = c.offsets[:arcs+1]
	return c, nil
}
