package principal

import (
	"context"
	"math"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/internal/segment"
	"github.com/skeleton/skeleton/metric"
)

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
	index, err := segment.Build(ctx, f.vertices.Cols, f.vertices.Data, f.edges)
	if err != nil {
		return err
	}
	err = parallel.For(ctx, workers, len(f.feet), parallel.Grain(256*points.Dim()), func(_, lo, hi int) {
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

// cosine returns that of the angle at centre, or -1 if a side has no length.
func (f *frame) cosine(a, centre, b int32) float64 {
	p, q, opposite := f.distance(a, centre), f.distance(b, centre), f.distance(a, b)
	if p == 0 || q == 0 {
		return -1
	}
	return (p*p + q*q - opposite*opposite) / (2 * p * q)
}

func (f *frame) meanDistance() (mean float64) {
	for _, at := range f.feet {
		mean += math.Sqrt(at.squared) / float64(len(f.feet))
	}
	return mean
}
