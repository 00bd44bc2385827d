package neighbors

import (
	"fmt"
	"iter"
	"slices"

	"github.com/skeleton/skeleton/internal/unionfind"
	"github.com/skeleton/skeleton/metric"
)

// A Graph is an undirected graph with a length on each edge, and with no
// self-loops or repeated edges. Its vertices are the rows 0 to Len()-1. It does
// not change once made, and is safe for concurrent use.
type Graph struct {
	offsets []int // row i has the entries from offsets[i] to offsets[i+1]
	index   []int32
	lengths []float64
}

// Len returns the number of rows.
func (g *Graph) Len() int {
	if g == nil {
		return 0
	}
	return max(0, len(g.offsets)-1)
}

// NumEdges returns the number of edges.
func (g *Graph) NumEdges() int {
	if g == nil {
		return 0
	}
	return len(g.index) / 2
}

// Neighbors returns the rows joined to row i, in rising order. The caller must
// not change them.
func (g *Graph) Neighbors(i int) []int32 {
	lo, hi := g.offsets[i], g.offsets[i+1]
	return g.index[lo:hi:hi]
}

// Lengths returns the lengths of the edges to Neighbors(i). The caller must not
// change them.
func (g *Graph) Lengths(i int) []float64 {
	lo, hi := g.offsets[i], g.offsets[i+1]
	return g.lengths[lo:hi:hi]
}

// Edges yields each edge once, from its lower row, in order of From and then of To.
func (g *Graph) Edges() iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		for i := range g.Len() {
			for e, j := range g.Neighbors(i) {
				if int(j) > i && !yield(Edge{i, int(j), g.Lengths(i)[e]}) {
					return
				}
			}
		}
	}
}

// Offset returns where Neighbors(i) starts when all rows are laid end to end,
// so that a caller can keep a value for each end of each edge in one slice.
// Offset(Len()) is the length of that slice, 2*NumEdges().
func (g *Graph) Offset(i int) int { return g.offsets[i] }

// Components labels each row with its connected component. Components are
// numbered from 0, in order of their lowest row.
func (g *Graph) Components() (labels []int32, count int) {
	sets := unionfind.New(g.Len())
	for i := range int32(g.Len()) {
		for _, j := range g.Neighbors(int(i)) {
			if j > i {
				break
			}
			if sets[i] < 0 || sets[i] != sets[j] { // or else they share a parent
				sets.Union(j, i)
			}
		}
	}
	return sets.Labels()
}

// Validate returns an error if g is empty or breaks a promise of [Graph].
func (g *Graph) Validate() error {
	if err := checkRows(g.Len()); err != nil {
		return err
	}
	for i := range g.Len() {
		previous := int32(-1)
		for e, j := range g.Neighbors(i) {
			if j <= previous || int(j) == i || int(j) >= g.Len() {
				return fmt.Errorf("%w: row %d lists row %d out of place", metric.ErrShape, i, j)
			}
			previous = j
			length := g.Lengths(i)[e]
			if !(length >= 0) {
				return metric.CheckDistance(i, int(j), length)
			}
			back, found := slices.BinarySearch(g.Neighbors(int(j)), int32(i))
			if !found || g.Lengths(int(j))[back] != length {
				return fmt.Errorf("%w: row %d lists row %d, which does not list it back at the same length", metric.ErrAsymmetric, i, j)
			}
		}
	}
	return nil
}

// rowCount lets metric.Check judge a bare number of rows.
type rowCount int

func (n rowCount) Len() int                { return int(n) }
func (rowCount) Distance(_, _ int) float64 { return 0 }

func checkRows(n int) error { return metric.Check(rowCount(n)) }
