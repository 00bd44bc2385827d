package reeb

import "github.com/skeleton/skeleton/internal/prefix"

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
	// Working by rank keeps each pass close to sequential.
	rank := ranks(g.Order)
	type vertex struct {
		down, up int32 // degrees
		arc      int32 // that a regular vertex is on, or the next to leave a critical one
		node     int32 // none for a regular vertex
		below    int32 // some lower neighbour
	}
	vertices := make([]vertex, len(rank))
	edges := make([]Edge, len(g.Edges))
	for i, e := range g.Edges {
		low, high := rank[e.Low], rank[e.High]
		edges[i] = Edge{low, high}
		vertices[low].up++
		vertices[high].down++
		vertices[high].below = low
	}
	c := &Chains{}
	arcs := int32(0)
	for i := range vertices {
		v := &vertices[i]
		if v.node = none; v.down != 1 || v.up != 1 {
			v.node, v.arc = int32(len(c.Nodes)), arcs
			c.Nodes = append(c.Nodes, g.Order[i])
			arcs += v.up
		}
	}
	c.Arcs, c.offsets = make([]Edge, arcs), make([]int32, arcs+2)
	// leave returns the arc of an edge that rises from v.
	leave := func(v *vertex) int32 {
		arc := v.arc
		if v.node != none {
			c.Arcs[arc].Low = v.node
			v.arc++
		}
		return arc
	}
	for i := range vertices {
		if v := &vertices[i]; v.node == none {
			v.arc = leave(&vertices[v.below])
			c.offsets[v.arc+2]++
		}
	}
	for _, e := range edges {
		if node := vertices[e.High].node; node != none {
			c.Arcs[leave(&vertices[e.Low])].High = node
		}
	}
	prefix.Sum(c.offsets)
	c.vertices = make([]int32, len(rank)-len(c.Nodes))
	for i, v := range vertices {
		if v.node == none {
			c.vertices[c.offsets[v.arc+1]] = g.Order[i]
			c.offsets[v.arc+1]++
		}
	}
	c.offsets = c.offsets[:arcs+1]
	return c, nil
}
