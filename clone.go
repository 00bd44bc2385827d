package skeleton

import "slices"

// clone copies everything exported. Unexported state is never changed, so it is shared.
func (g *Graph) clone() *Graph {
	c := *g
	c.Nodes = cloneEach(g.Nodes, func(n Node) Node { return Node{slices.Clone(n.Position), slices.Clone(n.Embedded)} })
	c.Arcs = cloneEach(g.Arcs, Arc.clone)
	c.Cuts = cloneEach(g.Cuts, func(cut Cut) Cut { return Cut{slices.Clone(cut.Position), cut.LoopLength} })
	c.Phi, c.Outliers, c.Diagram = slices.Clone(g.Phi), slices.Clone(g.Outliers), slices.Clone(g.Diagram)
	c.Params.Bases = slices.Clone(g.Params.Bases)
	return &c
}

func (a Arc) clone() Arc {
	a.Path, a.Embedded, a.Radius = cloneEach(a.Path, slices.Clone), cloneEach(a.Embedded, slices.Clone), slices.Clone(a.Radius)
	return a
}

func cloneEach[E any](s []E, clone func(E) E) []E {
	s = slices.Clone(s)
	for i := range s {
		s[i] = clone(s[i])
	}
	return s
}
