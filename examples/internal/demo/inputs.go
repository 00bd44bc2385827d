package demo

import (
	"math"

	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/metric"
)

// Points presents rows as if they had been read from a file.
func Points(rows [][]float64) (*format.Input, error) {
	points, err := metric.NewPoints(rows)
	return &format.Input{Points: points}, err
}

// Glyph returns the character 果, with y growing downwards: a box of four cells
// over a bar, a stem and two sweeps.
func Glyph() shapes.Figure {
	f := shapes.Figure{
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

// Number numbers labels from 0, in order of appearance, and returns their names.
func Number(labels []string) (numbers []int32, names []string) {
	known := map[string]int32{}
	for _, label := range labels {
		if _, seen := known[label]; !seen {
			known[label], names = int32(len(names)), append(names, label)
		}
		numbers = append(numbers, known[label])
	}
	return numbers, names
}
