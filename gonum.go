package skeleton

import (
	"math"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/multi"
)

// Gonum returns a copy of g for gonum's graph algorithms. A node's ID is its
// index in Nodes, a line's ID its index in Arcs, and a line's weight its Length.
// The weight of the edge between two nodes is that of their shortest arc.
func (g *Graph) Gonum() *multi.WeightedUndirectedGraph {
	g = g.orEmpty()
	out := multi.NewWeightedUndirectedGraph()
	out.EdgeWeightFunc = shortestLine
	for node := range g.Nodes {
		out.AddNode(multi.Node(node))
	}
	for i, arc := range g.Arcs {
		out.SetWeightedLine(multi.WeightedLine{F: multi.Node(arc.From), T: multi.Node(arc.To), W: arc.Length, UID: int64(i)})
	}
	return out
}

func shortestLine(lines graph.WeightedLines) float64 {
	shortest := math.Inf(1)
	if lines != nil {
		for lines.Next() {
			shortest = min(shortest, lines.WeightedLine().Weight())
		}
		lines.Reset()
	}
	return shortest
}
