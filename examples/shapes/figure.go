package shapes

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/segment"
	"github.com/skeleton/skeleton/internal/unionfind"
)

// A Figure is a graph drawn with straight edges. A curve is many short edges.
type Figure struct {
	Vertices [][]float64 // all of one length
	Edges    [][2]int32  // indices into Vertices
	// Thickness scales the noise or radius around each edge. Nil means 1.
	Thickness []float64
}

// Line returns one straight edge.
func Line() Figure { return Figure{Vertices: [][]float64{{-1, 0}, {1, 0}}, Edges: [][2]int32{{0, 1}}} }

// Y returns three edges of length 1 that meet at the origin.
func Y() Figure { return star(3) }

// Cross returns two lines that cross at the origin.
func Cross() Figure { return star(4) }

// Ring returns the unit circle.
func Ring() Figure { return closedCurve(onCircle) }

// Theta returns the unit circle and one of its diameters: two loops.
func Theta() Figure {
	f := Ring()
	f.Edges = append(f.Edges, [2]int32{0, curveSteps / 2})
	return f
}

// FigureEight returns a closed curve that crosses itself at the origin.
func FigureEight() Figure {
	f := closedCurve(func(angle float64) []float64 { return []float64{math.Sin(angle), math.Sin(2*angle) / 2} })
	// Both passes through the origin use vertex 0.
	const twin = curveSteps / 2
	f.Vertices = slices.Delete(f.Vertices, twin, twin+1)
	for e, edge := range f.Edges {
		for end, v := range edge {
			if v == twin {
				f.Edges[e][end] = 0
			} else if v > twin {
				f.Edges[e][end]--
			}
		}
	}
	return f
}

const curveSteps = 128

func onCircle(angle float64) []float64 { return []float64{math.Cos(angle), math.Sin(angle)} }

func closedCurve(at func(angle float64) []float64) (f Figure) {
	for i := range int32(curveSteps) {
		f.Vertices = append(f.Vertices, at(2*math.Pi*float64(i)/curveSteps))
		f.Edges = append(f.Edges, [2]int32{i, (i + 1) % curveSteps})
	}
	return f
}

func star(arms int32) Figure {
	f := Figure{Vertices: [][]float64{{0, 0}}}
	for i := range arms {
		f.Vertices = append(f.Vertices, onCircle(2*math.Pi*float64(i)/float64(arms)-math.Pi/2))
		f.Edges = append(f.Edges, [2]int32{0, i + 1})
	}
	return f
}

// Beside lays figures out along the first axis, 1 unit apart.
func Beside(figures ...Figure) (all Figure) {
	dim, next := 0, 0.0
	for _, f := range figures {
		dim = max(dim, f.dim())
	}
	for _, f := range figures {
		if f.dim() == 0 {
			continue
		}
		low, high := bounds(f.Vertices)
		first := int32(len(all.Vertices))
		for _, v := range f.padded(dim).Vertices {
			v[0] += next - low[0]
			all.Vertices = append(all.Vertices, v)
		}
		for e, edge := range f.Edges {
			all.Edges = append(all.Edges, [2]int32{first + edge[0], first + edge[1]})
			all.Thickness = append(all.Thickness, f.thickness(e))
		}
		next += high[0] - low[0] + 1
	}
	return all
}

// Components returns the number of connected components.
func (f Figure) Components() int {
	sets := unionfind.New(len(f.Vertices))
	for _, edge := range f.Edges {
		sets.Union(edge[0], edge[1])
	}
	_, count := sets.Labels()
	return count
}

// Loops returns the number of independent cycles.
func (f Figure) Loops() int { return len(f.Edges) - len(f.Vertices) + f.Components() }

// Tips returns the number of vertices with one edge.
func (f Figure) Tips() (tips int) {
	for _, edges := range f.incident() {
		if len(edges) == 1 {
			tips++
		}
	}
	return tips
}

// Length returns the summed length of the edges.
func (f Figure) Length() (length float64) {
	for e := range f.Edges {
		length += f.edgeLength(e)
	}
	return length
}

// Distances returns how far each point lies from the nearest edge. It is +Inf
// if there is no edge, and NaN for a point of the wrong dimension.
func (f Figure) Distances(points [][]float64) []float64 {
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
