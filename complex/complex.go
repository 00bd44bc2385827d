package complex

import (
	"fmt"
	"iter"
	"slices"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// A Complex is a set of vertices, edges and triangles that holds the sides of
// each of its triangles. It does not change once made, and is safe for
// concurrent use.
type Complex struct {
	graph  *neighbors.Graph
	listed *triangleList // nil for a flag complex
}

// Flag returns the complex that has a triangle wherever three vertices of g are
// all joined. The triangles are never stored.
func Flag(g *neighbors.Graph) *Complex { return &Complex{graph: g} }

// Graph returns the vertices and edges of c.
func (c *Complex) Graph() *neighbors.Graph {
	if c == nil {
		return nil
	}
	return c.graph
}

// IsFlag reports whether c was made by [Flag], so that any three vertices that
// are all joined are known to span a triangle.
func (c *Complex) IsFlag() bool { return c == nil || c.listed == nil }

// HasTriangle reports whether vertices u, v and w, in any order, span a triangle.
func (c *Complex) HasTriangle(u, v, w int32) bool {
	if c.IsFlag() {
		return c.hasSides(u, v, w)
	}
	return c.listed.has(u, v, w)
}

func (c *Complex) hasSides(u, v, w int32) bool {
	return c.hasEdge(u, v) && c.hasEdge(u, w) && c.hasEdge(v, w)
}

func (c *Complex) hasEdge(u, v int32) bool {
	if uint(u) >= uint(c.Graph().Len()) {
		return false
	}
	_, found := slices.BinarySearch(c.graph.Neighbors(int(u)), v)
	return found
}

// Triangles yields each triangle once, its vertices rising, in lexical order.
func (c *Complex) Triangles() iter.Seq[[3]int32] {
	if !c.IsFlag() {
		return c.listed.all
	}
	return func(yield func([3]int32) bool) {
		for u := range int32(c.Graph().Len()) {
			above := c.above(u)
			for i, v := range above {
				few, many := above[i+1:], c.above(v)
				if len(few) > len(many) {
					few, many = many, few
				}
				for _, w := range few {
					at, found := slices.BinarySearch(many, w)
					if found && !yield([3]int32{u, v, w}) {
						return
					}
					many = many[at:]
				}
			}
		}
	}
}

// above returns the neighbours of v that have higher numbers.
func (c *Complex) above(v int32) []int32 {
	all := c.graph.Neighbors(int(v))
	at, _ := slices.BinarySearch(all, v)
	return all[at:]
}

// Validate returns an error if c is empty or breaks a promise of [Complex].
func (c *Complex) Validate() error {
	if err := c.Graph().Validate(); err != nil || c.IsFlag() {
		return err
	}
	for t := range c.Triangles() {
		if !c.hasSides(t[0], t[1], t[2]) {
			return fmt.Errorf("%w: triangle %v lacks a side", metric.ErrShape, t)
		}
	}
	return nil
}
