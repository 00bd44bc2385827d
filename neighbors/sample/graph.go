package sample

import (
	"slices"

	"github.com/skeleton/skeleton/neighbors"
)

// FromGraph returns the sample whose vertices are all those of g, with the
// spacing judged from the lengths of its edges. It is 0 in a component that is a
// tree, where nothing is due to chance.
func FromGraph(g *neighbors.Graph) *Sample {
	s := &Sample{Graph: g, Drawn: g.Len(), Spacing: make([]float64, g.Len()), Blur: make([]float64, g.Len())}
	degrees, inTree := meanDegrees(g), inTrees(g)
	for v, degree := range degrees {
		near := g.Neighbors(v)
		if inTree[v] {
			continue
		}
		if len(near) == 1 { // the hub of a star has many neighbours, but is no cloud
			degree = min(degree, degrees[near[0]])
		}
		// Where the mean degree is near 2 the graph is already a drawing of
		// curves, and nothing in it is due to chance. By degree 5 it is a cloud.
		cloudiness := min(1, max(0, degree-2)/3)
		s.Spacing[v] = slices.Max(g.Lengths(v)) * cloudiness * cloudiness
	}
	return s
}

// meanDegrees returns the mean degree of each vertex and its neighbours.
func meanDegrees(g *neighbors.Graph) []float64 {
	degrees := make([]float64, g.Len())
	for v := range degrees {
		near := g.Neighbors(v)
		sum := len(near)
		for _, u := range near {
			sum += len(g.Neighbors(int(u)))
		}
		degrees[v] = float64(sum) / float64(len(near)+1)
	}
	return degrees
}

// inTrees marks the vertices whose component has no cycle.
func inTrees(g *neighbors.Graph) []bool {
	labels, count := g.Components()
	excess := make([]int, count) // twice the edges less the vertices
	for v, label := range labels {
		excess[label] += len(g.Neighbors(v)) - 2
	}
	marked := make([]bool, len(labels))
	for v, label := range labels {
		marked[v] = excess[label] < 0
	}
	return marked
}
