package skeleton

import (
	"context"
	"slices"

	"github.com/skeleton/skeleton/internal/quantile"
	"github.com/skeleton/skeleton/metric"
)

// finish places the rows on a sketch, and returns it as a Graph.
func (c *config) finish(ctx context.Context, d *sketch) (*Graph, error) {
	report := c.begin(StagePhi)
	g := d.curves()
	var err error
	if d.Places == nil {
		err = c.placeByDistance(ctx, g, d)
	} else {
		err = c.placeByLevel(ctx, g, d)
	}
	if err != nil {
		return nil, err
	}
	g.Params = c.params(d)
	if err := c.refit(ctx, g, &d.source); err != nil {
		return nil, err
	}
	for _, link := range d.Links {
		g.markRepaired(g.Phi[d.row(int32(link.From))], g.Phi[d.row(int32(link.To))])
	}
	if g.Diagram, err = d.diagram(ctx); err != nil {
		return nil, err
	}
	if err := c.carry(ctx, g, &d.source); err != nil {
		return nil, err
	}
	src := d.source // a copy, so that the rest of the sketch can be freed
	g.source = &src
	for _, skipped := range src.skipped {
		g.insertRows(skipped)
	}
	if c.tree {
		if g, err = g.Tree(ctx); err != nil {
			return nil, err
		}
	}
	report(1)
	return g, nil
}

// curves returns the nodes and arcs of a sketch, as if its coordinates were the input.
func (d *sketch) curves() *Graph {
	g := &Graph{Nodes: make([]Node, len(d.Nodes)), Arcs: make([]Arc, len(d.Arcs)), Params: Params{Coordinates: true, Metric: d.points.Metric()}}
	for i, n := range d.Nodes {
		g.Nodes[i] = Node{Position: n.Position}
	}
	for i, a := range d.Arcs {
		g.Arcs[i] = Arc{From: a.From, To: a.To, Path: a.Path, Radius: a.Radius, Length: a.Length, Significance: a.Significance}
	}
	return g
}

func (c *config) params(d *sketch) Params {
	p := Params{
		Plain: c.plain, Vertices: d.Sample.Graph.Len(), K: d.Sample.K, Radius: d.Sample.Radius,
		Simplify: c.simplify.value, Repair: c.repair, Smoothing: d.smoothing, Seed: c.seed,
	}
	if points, ok := d.Space.(*metric.Points); ok {
		p.Coordinates, p.Metric = true, points.Metric()
	}
	for _, base := range d.Bases {
		p.Bases = append(p.Bases, d.row(base))
	}
	if c.automatic() {
		p.Detail = c.detail.or(1)
		p.Simplify = quantile.Median(d.Thresholds) / p.Detail
	}
	return p
}

// markRepaired marks the arc that holds a link between two places or, if they
// are on different arcs, the arcs that may lie between them.
func (g *Graph) markRepaired(a, b Place) {
	if a.Arc < 0 || b.Arc < 0 {
		return
	}
	if a.Arc == b.Arc {
		g.Arcs[a.Arc].Repaired = true
		return
	}
	nearest := func(p Place) int { return [2]int{g.Arcs[p.Arc].From, g.Arcs[p.Arc].To}[min(1, int(2*p.T))] }
	u, v := nearest(a), nearest(b)
	i := slices.IndexFunc(g.Arcs, func(arc Arc) bool { return u != v && (arc.From == u && arc.To == v || arc.From == v && arc.To == u) })
	if i < 0 {
		// The link runs from the place that is further from its node.
		fromNode := func(p Place) float64 { return min(p.T, 1-p.T) * g.Arcs[p.Arc].Length }
		if i = a.Arc; fromNode(b) > fromNode(a) {
			i = b.Arc
		}
	}
	g.Arcs[i].Repaired = true
}
