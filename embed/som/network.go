package som

import (
	"context"
	"fmt"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/internal/fit"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// A Network is a graph of prototypes, learnt from rows of data.
type Network struct {
	Prototypes *metric.Points
	// Edges are weighted by the number of rows that support them.
	Edges []Edge
	// Nearest is the prototype nearest to each row.
	Nearest []int32
}

// Graph returns the network with each edge as long as the distance between its
// ends, as the Reeb stage wants it.
func (n *Network) Graph() (*neighbors.Graph, error) {
	if n == nil {
		return nil, metric.Check(nil)
	}
	size := n.Prototypes.Len()
	edges := make([]neighbors.Edge, len(n.Edges))
	for i, e := range n.Edges {
		if uint(e.From) >= uint(size) || uint(e.To) >= uint(size) {
			return nil, fmt.Errorf("%w: edge %d joins prototypes %d and %d, and there are %d", metric.ErrRange, i, e.From, e.To, size)
		}
		edges[i] = neighbors.Edge{From: int(e.From), To: int(e.To), Length: n.Prototypes.Distance(int(e.From), int(e.To))}
	}
	return neighbors.FromEdges(size, edges)
}

// InducedDelaunay joins two prototypes if they are the nearest two to some row
// of points (Martinetz and Schulten 1994). That keeps the edges of their Delaunay
// triangulation that run through the data. It measures by the prototypes' metric.
// Of the settings, Dim and Seed are not used.
func InducedDelaunay(ctx context.Context, prototypes, points *metric.Points, s embed.Settings) (*Network, error) {
	s, err := s.Resolve(points)
	if err != nil {
		return nil, err
	}
	lists, err := fit.Nearest(ctx, s, prototypes, points, 2)
	if err != nil {
		return nil, err
	}
	best, second := firstTwo(lists)
	s.Progress(1)
	return &Network{prototypes, tallyPairs(best, second), best}, nil
}

// dropIdle removes the prototypes that have no edge and are not in Nearest.
func (n *Network) dropIdle() {
	used := make([]bool, n.Prototypes.Len())
	for _, e := range n.Edges {
		used[e.From], used[e.To] = true, true
	}
	for _, p := range n.Nearest {
		used[p] = true
	}
	var kept []int32
	number := make([]int32, len(used))
	for p := range used {
		if used[p] {
			number[p], kept = int32(len(kept)), append(kept, int32(p))
		}
	}
	n.Prototypes = n.Prototypes.Subset(kept)
	for i, e := range n.Edges {
		n.Edges[i].From, n.Edges[i].To = number[e.From], number[e.To]
	}
	for row, p := range n.Nearest {
		n.Nearest[row] = number[p]
	}
}
