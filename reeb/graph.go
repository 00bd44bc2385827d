package reeb

import (
	"fmt"
	"math"

	"github.com/skeleton/skeleton/internal/unionfind"
	"github.com/skeleton/skeleton/metric"
)

// A Graph is an augmented Reeb graph: it has a vertex for every vertex of the
// complex, so the map from points to the graph is the identity. Vertices are
// ordered by height, and those of equal height by number.
type Graph struct {
	Height []float64 // of each vertex
	Order  []int32   // the vertices, lowest first
	Edges  []Edge    // two may join the same vertices
}

// An Edge of a Reeb graph rises from vertex Low to vertex High.
type Edge struct{ Low, High int32 }

// none stands for no vertex, edge or node.
const none int32 = -1

// Betti returns the number of components and of independent loops of a valid graph.
func (g *Graph) Betti() (components, loops int) {
	if g == nil {
		return 0, 0
	}
	components = len(g.Height)
	sets := unionfind.New(components)
	for _, e := range g.Edges {
		if !g.has(e.Low) || !g.has(e.High) {
			continue
		}
		if sets.Union(e.Low, e.High) {
			components--
		} else {
			loops++
		}
	}
	return components, loops
}

func (g *Graph) has(v int32) bool { return uint(v) < uint(len(g.Height)) }

// below reports whether vertex u comes before vertex v in Order.
func (g *Graph) below(u, v int32) bool {
	return g.Height[u] < g.Height[v] || g.Height[u] == g.Height[v] && u < v
}

// Validate returns an error if g is empty or breaks a promise of [Graph].
func (g *Graph) Validate() error {
	if g == nil {
		return metric.Check(nil)
	}
	if err := checkHeights(g.Height, len(g.Order)); err != nil {
		return err
	}
	for i, v := range g.Order {
		if !g.has(v) || i > 0 && !g.below(g.Order[i-1], v) {
			return fmt.Errorf("%w: vertex %d is out of place at Order[%d]; sort by height, then by number", metric.ErrShape, v, i)
		}
	}
	for i, e := range g.Edges {
		if !g.has(e.Low) || !g.has(e.High) || !g.below(e.Low, e.High) {
			return fmt.Errorf("%w: edge %d, from %d to %d, must rise from one vertex to another", metric.ErrShape, i, e.Low, e.High)
		}
	}
	return nil
}

func checkHeights(height []float64, n int) error {
	if len(height) != n {
		return fmt.Errorf("%w: %d heights for %d vertices; give one for each", metric.ErrShape, len(height), n)
	}
	if n == 0 {
		return metric.Check(nil)
	}
	for v, h := range height {
		if !(math.Abs(h) <= math.MaxFloat64) {
			return fmt.Errorf("%w: the height of row %d is %v; give every row a finite value", metric.ErrNotFinite, v, h)
		}
	}
	return nil
}
