package shapes

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/segment"
	"github.com/skeleton/skeleton/internal/unionfind"
	"github.com/skeleton/skeleton/metric"
)

// A Figure is a graph drawn with straight edges. A curve is many short edges.
type Figure struct {
	Vertices [][]float64 // all of one length
	Edges    [][2]int32  // indices into Vertices
	// Thickness scales the noise or radius around each edge. It is positive, and
	// nil means 1.
	Thickness []float64
}

// Validate returns an error if f breaks a promise of [Figure], or has coordinates
// that [metric.NewPoints] would refuse. Such a figure measures as an empty one.
func (f Figure) Validate() error {
	if _, err := metric.NewPoints(f.Vertices); err != nil && len(f.Vertices) > 0 {
		return fmt.Errorf("in Vertices: %w", err)
	}
	for e, edge := range f.Edges {
		if min(edge[0], edge[1]) < 0 || int(max(edge[0], edge[1])) >= len(f.Vertices) {
			return fmt.Errorf("%w: edge %d is %v, and there are %d vertices; count them from 0", metric.ErrRange, e, edge, len(f.Vertices))
		}
		if t := f.thickness(e); !(t >= metric.MinMagnitude && t <= metric.MaxMagnitude) {
			return fmt.Errorf("%w: Thickness[%d] is %v; make it positive and finite", metric.ErrRange, e, t)
		}
	}
	return nil
}

func (f Figure) orEmpty() Figure {
	if f.Validate() != nil {
		return Figure{}
	}
	return f
}

// Components returns the number of connected components.
func (f Figure) Components() int {
	f = f.orEmpty()
	sets := unionfind.New(len(f.Vertices))
	for _, edge := range f.Edges {
		sets.Union(edge[0], edge[1])
	}
	_, count := sets.Labels()
	return count
}

// Loops returns the number of independent cycles.
func (f Figure) Loops() int {
	f = f.orEmpty()
	return len(f.Edges) - len(f.Vertices) + f.Components()
}

// Tips returns the number of vertices with one edge.
func (f Figure) Tips() (tips int) {
	for _, edges := range f.orEmpty().incident() {
		if len(edges) == 1 {
			tips++
		}
	}
	return tips
}

// Length returns the summed length of the edges.
func (f Figure) Length() (length float64) {
	f = f.orEmpty()
	for e := range f.Edges {
		length += f.edgeLength(e)
	}
	return length
}

// Distances returns how far each point lies from the nearest edge. It is +Inf
// if there is no edge, and NaN for a point of the wrong dimension.
func (f Figure) Distances(points [][]float64) []float64 {
	f = f.orEmpty()
	index, distances := f.index(), make([]float64, len(points))
	for i, p := range points {
		distances[i] = math.NaN()
		if len(p) == f.dim() {
			_, _, squared := index.Nearest(p)
			distances[i] = math.Sqrt(squared)
		}
	}
	return distances
}

// arcs numbers the arc of each edge: edges that alone meet at a vertex share one.
func (f Figure) arcs() []int32 {
	sets := unionfind.New(len(f.Edges))
	for _, edges := range f.incident() {
		if len(edges) == 2 {
			sets.Union(edges[0], edges[1])
		}
	}
	labels, _ := sets.Labels()
	return labels
}

func (f Figure) incident() [][]int32 {
	incident := make([][]int32, len(f.Vertices))
	for e, edge := range f.Edges {
		for _, v := range edge {
			incident[v] = append(incident[v], int32(e))
		}
	}
	return incident
}

func (f Figure) index() *segment.Index {
	return segment.NewIndex(f.dim(), slices.Concat(f.Vertices...), f.Edges)
}

func (f Figure) dim() int {
	if len(f.Vertices) == 0 {
		return 0
	}
	return len(f.Vertices[0])
}

func (f Figure) thickness(e int) float64 {
	if e >= len(f.Thickness) {
		return 1
	}
	return f.Thickness[e]
}

func (f Figure) ends(e int) (a, b []float64) {
	return f.Vertices[f.Edges[e][0]], f.Vertices[f.Edges[e][1]]
}

func (f Figure) edgeLength(e int) float64 {
	a, b := f.ends(e)
	return floats.Distance(a, b, 2)
}

// at returns the point a fraction t of the way along edge e.
func (f Figure) at(e int, t float64) []float64 {
	a, b := f.ends(e)
	p := floats.ScaleTo(make([]float64, len(a)), 1-t, a)
	floats.AddScaled(p, t, b)
	return p
}

// mapped returns f with each vertex moved.
func (f Figure) mapped(move func([]float64) []float64) Figure {
	f.Vertices = slices.Clone(f.Vertices)
	for i, v := range f.Vertices {
		f.Vertices[i] = move(v)
	}
	return f
}

// padded returns f with exactly dim coordinates: its own, then zeros.
func (f Figure) padded(dim int) Figure {
	return f.mapped(func(v []float64) []float64 {
		p := make([]float64, dim)
		copy(p, v)
		return p
	})
}

func bounds(points [][]float64) (low, high []float64) {
	low, high = slices.Clone(points[0]), slices.Clone(points[0])
	for _, p := range points {
		for k, x := range p {
			low[k], high[k] = min(low[k], x), max(high[k], x)
		}
	}
	return low, high
}
