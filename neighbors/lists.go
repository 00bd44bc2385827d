package neighbors

import (
	"context"
	"math"

	"github.com/skeleton/skeleton/internal/heap"
)

// Lists holds K neighbours for each of several rows, nearest first, with equal
// distances in order of row.
type Lists struct {
	K        int
	Index    []int32   // list i is Index[i*K : (i+1)*K]
	Distance []float64 // laid out like Index

	count int // the number of lists, which K tells unless it is 0
}

// newLists returns n lists of k entries.
func newLists(n, k int) *Lists {
	return &Lists{k, make([]int32, n*k), make([]float64, n*k), n}
}

// Len returns the number of lists.
func (l *Lists) Len() int {
	switch {
	case l == nil:
		return 0
	case l.K <= 0:
		return l.count
	}
	return min(len(l.Index), len(l.Distance)) / l.K
}

// Row returns the neighbours of row i and their distances. It does not copy them.
func (l *Lists) Row(i int) ([]int32, []float64) {
	lo, hi := i*l.K, (i+1)*l.K
	return l.Index[lo:hi:hi], l.Distance[lo:hi:hi]
}

func (l *Lists) best(i int32) heap.Best {
	rows, distances := l.Row(int(i))
	return heap.Best{Rows: rows, Distances: distances}
}

func (l *Lists) furthest(i int32) float64 { return l.Distance[(int(i)+1)*l.K-1] }

// Graph joins two rows if either lists the other. It skips entries that name no
// row or have no valid distance, so a caller can drop a neighbour by setting its
// Index to -1.
func (l *Lists) Graph(ctx context.Context) (*Graph, error) {
	return l.GraphOfFirst(ctx, math.MaxInt)
}

// GraphOfFirst is like [Lists.Graph] for only the first k entries of each list.
func (l *Lists) GraphOfFirst(ctx context.Context, k int) (*Graph, error) {
	return assemble(ctx, l.Len(), func(yield func([]Edge) bool) {
		var edges []Edge
		for i, n := 0, l.Len(); i < n && min(k, l.K) > 0; i++ {
			rows, distances := l.Row(i)
			edges = edges[:0]
			for e, j := range rows[:min(k, l.K)] {
				if d := distances[e]; uint(j) < uint(n) && d >= 0 && d <= math.MaxFloat64 {
					edges = append(edges, Edge{i, int(j), d})
				}
			}
			if !yield(edges) {
				return
			}
		}
	})
}
