package shapes

import (
	"math"
	"slices"
)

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

// Beside lays figures out along the first axis, 1 unit apart. If one is not valid,
// that one is the result.
func Beside(figures ...Figure) (all Figure) {
	dim, next := 0, 0.0
	for _, f := range figures {
		if f.Validate() != nil {
			return f
		}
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

// Glyph returns the character 果, with y growing downwards: a box of four cells
// over a bar, a stem and two sweeps.
func Glyph() Figure {
	f := Figure{
		Vertices: [][]float64{
			{-0.6, -1}, {0, -1.03}, {0.62, -1.06}, {-0.57, -0.66}, {0, -0.68}, {0.59, -0.7}, {-0.54, -0.3}, {0, -0.32}, {0.56, -0.34},
			{-0.95, 0.08}, {0, 0.03}, {0.95, -0.02}, {0, 1.05},
		},
		Edges: [][2]int32{
			{0, 1}, {1, 2}, {3, 4}, {4, 5}, {6, 7}, {7, 8}, {0, 3}, {3, 6}, {2, 5}, {5, 8},
			{9, 10}, {10, 11}, {1, 4}, {4, 7}, {7, 10}, {10, 12},
		},
		Thickness: []float64{1, 1, 0.8, 0.8, 0.9, 0.9, 1.1, 1.1, 1.2, 1.2, 1, 1, 1.1, 1.1, 1.1, 1.2},
	}
	for _, side := range []float64{-1, 1} {
		from := int32(10)
		for step := range 12 {
			t := float64(step+1) / 12
			f.Vertices = append(f.Vertices, []float64{side * (0.55*t + 0.35*t*t), 0.03 + 0.8*math.Sin(1.1*t)/math.Sin(1.1)})
			to := int32(len(f.Vertices) - 1)
			f.Edges, f.Thickness, from = append(f.Edges, [2]int32{from, to}), append(f.Thickness, 1+0.3*side*t), to
		}
	}
	return f
}
