package sample

import (
	"slices"

	"github.com/skeleton/skeleton/neighbors"
)

// FromGraph returns the sample whose vertices are all those of g, with the
// spacing judged from the lengths of its edges.
func FromGraph(g *neighbors.Graph) *Sample {
	s := &Sample{Graph: g, Drawn: g.Len(), Spacing: make([]float64, g.Len()), Blur: make([]float64, g.Len())}
	degrees := meanDegrees(g)
	for v, degree := range degrees {
		near := g.Neighbors(v)
		if len(near) == 0 {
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
