package principal

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/internal/segment"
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

// A frame is vertices joined by straight edges, and where rows project on them.
type frame struct {
	vertices dense.Matrix
	edges    [][2]int32
	feet     []foot
	squared  float64 // the mean of the feet's
}

// A foot is the place on a frame that is nearest to a row.
type foot struct {
	edge       int
	t, squared float64
}

// setPath makes f a polyline. A closed one does not repeat its first vertex.
func (f *frame) setPath(vertices dense.Matrix, closed bool) {
	f.vertices, f.edges = vertices, f.edges[:0]
	for v := int32(1); v < int32(vertices.Rows); v++ {
		f.edges = append(f.edges, [2]int32{v - 1, v})
	}
	if closed {
		f.edges = append(f.edges, [2]int32{int32(vertices.Rows - 1), 0})
	}
}

func (f *frame) vertex(v int32) []float64 { return f.vertices.Row(int(v)) }

func (f *frame) distance(u, v int32) float64 {
	return math.Sqrt(kernel.SquaredDistance(f.vertex(u), f.vertex(v)))
}

// project finds the feet of points.
func (f *frame) project(ctx context.Context, workers int, points *metric.Points) error {
	if f.feet == nil {
		f.feet = make([]foot, points.Len())
	}
	index := segment.NewIndex(f.vertices.Cols, f.vertices.Data, f.edges)
	err := parallel.For(ctx, workers, len(f.feet), 512, func(_, lo, hi int) {
		for row := lo; row < hi; row++ {
			at := &f.feet[row]
			at.edge, at.t, at.squared = index.Nearest(points.Row(row))
		}
	})
	f.squared = 0
	for _, at := range f.feet {
		f.squared += at.squared / float64(len(f.feet))
	}
	return err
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
func (f *frame) noise(places []float64, points *metric.Points) float64 {
	const enough = 2000
	var rows []int
	for row := 0; row < len(places); row += 1 + len(places)/enough {
		rows = append(rows, row)
	}
	slices.SortFunc(rows, func(a, b int) int { return cmp.Or(cmp.Compare(places[a], places[b]), a-b) })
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
	c := &Curve{Path: [][]float64{append([]float64(nil), f.vertex(0)...)}, Residual: math.Sqrt(f.squared)}
	for _, e := range f.edges {
		c.Path = append(c.Path, append([]float64(nil), f.vertex(e[1])...))
	}
	if c.T, c.Length = f.along(); c.Length > 0 {
		for row, place := range c.T {
			c.T[row] = min(1, place/c.Length)
		}
	}
	return c
}

// startFrame returns the given polyline or, without one, the span of the points
// along their first principal axis, or an ellipse in the first two with so many corners.
func startFrame(ctx context.Context, s Settings, points *metric.Points, start [][]float64, closed bool, corners int) (*frame, error) {
	f, dim := &frame{}, points.Dim()
	if start != nil {
		path, err := metric.NewPoints(start)
		if err != nil {
			return nil, fmt.Errorf("in Start: %w", err)
		}
		if path.Dim() != dim || path.Len() < 2 {
			return nil, fmt.Errorf("%w: Start has %d vertices of %d coordinates; give at least 2, of %d", metric.ErrShape, path.Len(), path.Dim(), dim)
		}
		vertices := dense.View(path.Flat(), dim)
		if closed && path.Len() > 2 && path.Distance(0, path.Len()-1) == 0 {
			vertices = vertices.Slice(0, path.Len()-1)
		}
		f.setPath(vertices, closed)
		return f, nil
	}
	axes, err := embed.PCA{Settings: embed.Settings{Workers: s.Workers, MemoryLimit: s.MemoryLimit}, MaxIterations: 30}.Fit(ctx, points)
	if err != nil {
		return nil, err
	}
	if !closed {
		corners = 2
	}
	vertices := dense.New(corners, dim)
	for v := range corners {
		copy(vertices.Row(v), axes.Mean)
		for i := 0; closed && i < len(axes.Axes); i++ {
			phase := 2*math.Pi*float64(v)/float64(corners) - float64(i)*math.Pi/2
			kernel.AddScaled(vertices.Row(v), math.Sqrt(2*max(0, axes.Variances[i]))*math.Cos(phase), axes.Axes[i])
		}
	}
	if !closed {
		scores := make([]float64, points.Len())
		for row := range scores {
			scores[row] = kernel.Dot(points.Row(row), axes.Axes[0])
		}
		centre := kernel.Dot(axes.Mean, axes.Axes[0])
		kernel.AddScaled(vertices.Row(0), floats.Min(scores)-centre, axes.Axes[0])
		kernel.AddScaled(vertices.Row(1), floats.Max(scores)-centre, axes.Axes[0])
	}
	f.setPath(vertices, closed)
	return f, nil
}
