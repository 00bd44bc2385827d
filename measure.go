package skeleton

import (
	"slices"

	"github.com/skeleton/skeleton/internal/unionfind"
)

// Betti returns the number of connected components and of independent loops.
func (g *Graph) Betti() (components, loops int) {
	g = g.orEmpty()
	_, components = g.nodeComponents()
	return components, len(g.Arcs) - len(g.Nodes) + components
}

// Degrees returns the number of arc ends at each node: 1 at a tip, and 3 or
// more at a junction. A self-loop counts twice.
func (g *Graph) Degrees() []int {
	g = g.orEmpty()
	degrees := make([]int, len(g.Nodes))
	for _, arc := range g.Arcs {
		degrees[arc.From]++
		degrees[arc.To]++
	}
	return degrees
}

// A Component is a connected part of a skeleton.
type Component struct {
	Nodes, Arcs []int // in rising order
	Length      float64
	// Points counts the rows on its arcs. It is 0 for a single node, as Phi
	// does not say which rows lie there.
	Points int
}

// Components returns the connected parts, in order of their lowest node.
func (g *Graph) Components() []Component {
	g = g.orEmpty()
	labels, count := g.nodeComponents()
	components := make([]Component, count)
	for node, label := range labels {
		components[label].Nodes = append(components[label].Nodes, node)
	}
	for arc, points := range g.pointCounts() {
		c := &components[labels[g.Arcs[arc].From]]
		c.Arcs, c.Length, c.Points = append(c.Arcs, arc), c.Length+g.Arcs[arc].Length, c.Points+points
	}
	return components
}

// ArcPoints returns, for each arc, the input rows on it in order from its From
// to its To. Rows at one place are in rising order.
func (g *Graph) ArcPoints() [][]int {
	g = g.orEmpty()
	rows := make([][]int, len(g.Arcs))
	for arc, stops := range g.stops(func(int) bool { return true }) {
		rows[arc] = make([]int, len(stops))
		for i, s := range stops {
			rows[arc][i] = s.row
		}
	}
	return rows
}

// An ArcMeasure describes one arc, in the data's units.
type ArcMeasure struct {
	Length float64
	// EndToEnd is the direct distance between its ends, so Length over EndToEnd
	// is its tortuosity. Without coordinates it is an estimate: Length, scaled
	// by how straight the Path is.
	EndToEnd float64
	// MeanRadius averages Radius over the length, and is 0 if there is none.
	MeanRadius float64
	// T is the place of each vertex of Path. With Radius it is the radius profile.
	T []float64
	// Points counts the rows placed on the arc, outliers included.
	Points int
}

// Measure returns the measurements of each arc.
func (g *Graph) Measure() ([]ArcMeasure, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	measures := make([]ArcMeasure, len(g.Arcs))
	for arc, points := range g.pointCounts() {
		r := g.ruler(arc)
		last := len(r.Path) - 1
		direct := r.metric.Distance(r.Path[0], r.Path[last])
		if !g.Params.Coordinates && direct > 0 {
			direct = r.Length * min(1, direct/pathLength(r.metric, r.Path))
		}
		measures[arc] = ArcMeasure{Length: r.Length, EndToEnd: direct, MeanRadius: r.meanRadius(), T: r.t, Points: points}
	}
	return measures, nil
}

// orEmpty lets methods that return no error treat a Graph that is nil, or has
// an arc without its nodes, as empty.
func (g *Graph) orEmpty() *Graph {
	if g == nil || slices.ContainsFunc(g.Arcs, func(arc Arc) bool { return !g.hasEnds(&arc) }) {
		return &Graph{}
	}
	return g
}

func (g *Graph) hasArc(arc int) bool { return arc >= 0 && arc < len(g.Arcs) }

func (g *Graph) nodeComponents() (labels []int32, count int) {
	sets := unionfind.New(len(g.Nodes))
	for _, arc := range g.Arcs {
		sets.Union(int32(arc.From), int32(arc.To))
	}
	return sets.Labels()
}

func (g *Graph) pointCounts() []int {
	counts := make([]int, len(g.Arcs))
	for _, place := range g.Phi {
		if g.hasArc(place.Arc) {
			counts[place.Arc]++
		}
	}
	return counts
}
