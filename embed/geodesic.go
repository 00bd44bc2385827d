package embed

import (
	"context"

	"github.com/skeleton/skeleton/neighbors"
)

// A pathSpace measures along the shortest paths of a connected graph.
type pathSpace struct {
	graph *neighbors.Graph
}

func (p *pathSpace) Len() int { return p.graph.Len() }

func (p *pathSpace) Distance(i, j int) float64 {
	lengths, _ := neighbors.Geodesic(context.Background(), p.graph, int32(i))
	return lengths[j]
}
