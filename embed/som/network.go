package som

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// An Edge joins two prototypes, the lower first. Lists of edges are in rising order.
type Edge struct {
	From, To int32
	// Weight is how much of the data supports the edge.
	Weight float64
}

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
func InducedDelaunay(ctx context.Context, prototypes, points *metric.Points, opts ...neighbors.Option) (*Network, error) {
	lists, err := nearest(ctx, prototypes, points, 2, opts...)
	if err != nil {
		return nil, err
	}
	best, second := firstTwo(lists)
	return &Network{prototypes, tallyPairs(best, second), best}, nil
}

// firstTwo splits lists of two, and repeats lists of one.
func firstTwo(lists *neighbors.Lists) (first, second []int32) {
	first, second = make([]int32, lists.Len()), make([]int32, lists.Len())
	for row := range first {
		first[row], second[row] = lists.Index[row*lists.K], lists.Index[row*lists.K+min(1, lists.K-1)]
	}
	return first, second
}

// A tally counts pairs of distinct prototypes, in either order.
type tally map[[2]int32]int

func pair(a, b int32) [2]int32 { return [2]int32{min(a, b), max(a, b)} }

func (t tally) add(a, b int32) {
	if a != b {
		t[pair(a, b)]++
	}
}

func (t tally) edges() []Edge {
	edges := make([]Edge, 0, len(t))
	for ends, count := range t {
		edges = append(edges, Edge{ends[0], ends[1], float64(count)})
	}
	slices.SortFunc(edges, func(a, b Edge) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	return edges
}

func tallyPairs(first, second []int32) []Edge {
	counts := tally{}
	for i := range min(len(first), len(second)) {
		counts.add(first[i], second[i])
	}
	return counts.edges()
}
