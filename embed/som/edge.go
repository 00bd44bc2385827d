package som

import (
	"cmp"
	"slices"

	"github.com/skeleton/skeleton/neighbors"
)

// An Edge joins two prototypes, the lower first. Lists of edges are in rising order.
type Edge struct {
	From, To int32
	// Weight is how much of the data supports the edge.
	Weight float64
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
