package principal

import (
	"cmp"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/metric"
)

// A Curve is a polyline fitted to rows.
type Curve struct {
	// Path has at least two vertices. If the curve is closed, the last repeats the first.
	Path   [][]float64
	Length float64
	// T is where each row projects, as a fraction of Length.
	T []float64
	// Residual is the root mean square distance of the rows from the curve.
	Residual float64
}

// along returns how far along a polyline each foot is, and its whole length.
func (f *frame) along() (places []float64, length float64) {
	starts := make([]float64, len(f.edges)+1)
	for i, e := range f.edges {
		starts[i+1] = starts[i] + f.distance(e[0], e[1])
	}
	places = make([]float64, len(f.feet))
	for row, at := range f.feet {
		places[row] = starts[at.edge] + at.t*(starts[at.edge+1]-starts[at.edge])
	}
	return places, starts[len(f.edges)]
}

// noise estimates the root mean square distance that a perfect curve would leave,
// from how much the residuals of rows differ where they follow each other.
// Copies of a row say nothing of that.
func (f *frame) noise(places []float64, points *metric.Points) float64 {
	const enough = 2000
	var rows []int
	for row := 0; row < len(places); row += 1 + len(places)/enough {
		rows = append(rows, row)
	}
	slices.SortFunc(rows, func(a, b int) int { return cmp.Or(cmp.Compare(places[a], places[b]), a-b) })
	rows = slices.CompactFunc(rows, func(a, b int) bool { return slices.Equal(points.Row(a), points.Row(b)) })
	residual, before, sum := make([]float64, points.Dim()), make([]float64, points.Dim()), 0.0
	for i, row := range rows {
		at := f.feet[row]
		copy(residual, points.Row(row))
		kernel.AddScaled(residual, at.t-1, f.vertex(f.edges[at.edge][0]))
		kernel.AddScaled(residual, -at.t, f.vertex(f.edges[at.edge][1]))
		if i > 0 {
			sum += kernel.SquaredDistance(residual, before)
		}
		residual, before = before, residual
	}
	return math.Sqrt(sum / float64(2*max(1, len(rows)-1)))
}

// curve returns a polyline whose feet are up to date.
func (f *frame) curve() *Curve {
	c := &Curve{Path: [][]float64{slices.Clone(f.vertex(0))}, Residual: math.Sqrt(f.squared)}
	for _, e := range f.edges {
		c.Path = append(c.Path, slices.Clone(f.vertex(e[1])))
	}
	if c.T, c.Length = f.along(); c.Length > 0 {
		for row, place := range c.T {
			c.T[row] = min(1, place/c.Length)
		}
	}
	return c
}
