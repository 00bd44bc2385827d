package neighbors

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/graph"

	"github.com/skeleton/skeleton/metric"
)

// An Edge joins two rows, in either direction.
type Edge struct {
	From, To int
	Length   float64
}

// FromEdges returns the graph on n rows with the given edges, in linear time.
// Self-loops are dropped, and of repeated edges the shortest is kept. Lengths
// must be finite and not negative.
func FromEdges(n int, edges []Edge) (*Graph, error) {
	if err := checkRows(n); err != nil {
		return nil, err
	}
	for i, e := range edges {
		if uint(e.From) >= uint(n) || uint(e.To) >= uint(n) {
			return nil, fmt.Errorf("%w: edge %d joins rows %d and %d; number the rows from 0 to %d", metric.ErrRange, i, e.From, e.To, n-1)
		}
		if err := metric.CheckDistance(e.From, e.To, e.Length); err != nil {
			return nil, fmt.Errorf("edge %d: %w", i, err)
		}
	}
	return fromValidEdges(n, edges), nil
}

func fromValidEdges(n int, edges []Edge) *Graph {
	// Each edge is filed under its higher row. Dealing those out, row by row, to
	// their lower rows sorts the upper parts and brings repeats together.
	starts := make([]int, n+2)
	for _, e := range edges {
		if e.From != e.To {
			starts[max(e.From, e.To)+2]++
		}
	}
	accumulate(starts)
	lower, lengths := make([]int32, starts[n+1]), make([]float64, starts[n+1])
	for _, e := range edges {
		if e.From != e.To {
			next := &starts[max(e.From, e.To)+1]
			lower[*next], lengths[*next] = int32(min(e.From, e.To)), e.Length
			*next++
		}
	}
	return fromLower(starts[:n+1], lower, lengths)
}

// accumulate replaces each count with the sum of the counts up to it.
func accumulate(counts []int) {
	for i := 1; i < len(counts); i++ {
		counts[i] += counts[i-1]
	}
}

// fromLower returns the graph that joins each row i to the lower rows from
// lower[starts[i]] to lower[starts[i+1]], which may repeat and be in any order.
func fromLower(starts []int, lower []int32, lengths []float64) *Graph {
	n := len(starts) - 1
	offsets, latest, below := make([]int, n+1), make([]int32, n), make([]int32, n)
	for i := range int32(n) {
		for _, j := range lower[starts[i]:starts[i+1]] {
			if latest[j] != i {
				latest[j] = i
				offsets[j+1]++
				offsets[i+1]++
				below[i]++
			}
		}
	}
	accumulate(offsets)
	g := &Graph{offsets, make([]int32, offsets[n]), make([]float64, offsets[n])}
	clear(latest)
	filled := slices.Clone(below)
	for i := range int32(n) {
		for e := starts[i]; e < starts[i+1]; e++ {
			j := lower[e]
			at := offsets[j] + int(filled[j])
			if latest[j] == i {
				g.lengths[at-1] = min(g.lengths[at-1], lengths[e])
				continue
			}
			g.index[at], g.lengths[at], latest[j] = i, lengths[e], i
			filled[j]++
		}
	}
	clear(filled)
	for j := range n {
		for e := offsets[j] + int(below[j]); e < offsets[j+1]; e++ {
			i := g.index[e]
			at := offsets[i] + int(filled[i])
			g.index[at], g.lengths[at] = int32(j), g.lengths[e]
			filled[i]++
		}
	}
	return g
}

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
