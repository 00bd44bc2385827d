package neighbors

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/graph"

	"github.com/skeleton/skeleton/metric"
)

// FromGonum converts a gonum graph, ignoring the direction of its edges. Row i
// is the node ids[i], and ids rise. Weights are lengths, and an edge without one
// has length 1. Of the parallel lines of a multigraph the shortest is kept.
func FromGonum(source graph.Graph) (g *Graph, ids []int64, err error) {
	if isNil(source) {
		return nil, nil, checkRows(0)
	}
	for nodes := source.Nodes(); nodes.Next(); {
		ids = append(ids, nodes.Node().ID())
	}
	slices.Sort(ids)
	var edges []Edge
	for from, id := range ids {
		for nodes := source.From(id); nodes.Next(); {
			other := nodes.Node().ID()
			to, found := slices.BinarySearch(ids, other)
			if !found {
				return nil, nil, fmt.Errorf("%w: node %d is joined to node %d, which is not in the graph; add it", metric.ErrRange, id, other)
			}
			length := gonumLength(source, id, other)
			if err := metric.CheckDistance(from, to, length); err != nil {
				return nil, nil, fmt.Errorf("edge from node %d to node %d: %w", id, other, err)
			}
			edges = append(edges, Edge{from, to, length})
		}
	}
	if g, err = FromEdges(len(ids), edges); err != nil {
		return nil, nil, err
	}
	return g, ids, nil
}

func gonumLength(source graph.Graph, from, to int64) float64 {
	switch source := source.(type) {
	case graph.WeightedMultigraph: // its Weight method sums parallel lines
		shortest := math.Inf(1)
		for lines := source.WeightedLines(from, to); lines.Next(); {
			shortest = min(shortest, lines.WeightedLine().Weight())
		}
		return shortest
	case graph.Weighted:
		return source.WeightedEdge(from, to).Weight()
	}
	return 1
}

func isNil(source graph.Graph) bool {
	value := reflect.ValueOf(source)
	return source == nil || value.Kind() == reflect.Pointer && value.IsNil()
}
