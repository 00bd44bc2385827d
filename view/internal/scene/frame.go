// Package scene decides where points and skeletons are drawn, for both the
// pictures and the viewer.
package scene

import (
	"context"
	"fmt"
	"math"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

// A Vec is a place in a scene: rightwards, upwards, and towards the eye.
type Vec [3]float64

// A Frame maps rows of coordinates into a scene.
type Frame struct {
	// Names are those of the first two axes.
	Names [2]string
	// Deep reports that the third axis is used.
	Deep bool
	// Projected reports that the rows have more than three columns, so that even
	// the three axes lose some. Retained is then the share of the variance along each.
	Projected bool
	Retained  Vec
	// Geographic reports that the axes are longitude and latitude. Longitudes
	// run eastwards from the widest gap in the data, and so may pass 180.
	Geographic bool
	// Stretch is the length of a unit of the first axis, in units of the second.
	Stretch float64

	metric metric.Metric
	dim    int
	axes   [3][]float64 // nil for an axis that is not used
	offset Vec
	west   float64 // the least longitude
}

// Largest is the greatest magnitude that can be drawn.
const Largest = 1e100

// fitRows and fitValues bound the sample that the axes are fitted to.
const (
	fitRows   = 20_000
	fitValues = 4 << 20
)

// NewFrame returns the frame that shows points best.
func NewFrame(ctx context.Context, workers int, points *metric.Points) (*Frame, error) {
	dim := points.Dim()
	f := &Frame{Names: [2]string{"x", "y"}, Stretch: 1, metric: points.Metric(), dim: dim}
	switch {
	case f.metric == metric.GreatCircle:
		f.fitMap(points)
	case dim == 1:
		f.axes[0], f.Names[1] = []float64{1}, ""
	case dim == 2:
		f.axes = [3][]float64{{1, 0}, {0, 1}}
	default:
		sample := points.Subset(Sample(points.Len(), max(500, min(fitRows, fitValues/dim))))
		pca, err := embed.PCA{Settings: embed.Settings{Dim: 3, Workers: workers}, MaxIterations: 30}.Fit(ctx, sample)
		if err != nil {
			return nil, err
		}
		f.Deep = true
		if dim > 3 || !f.fitUpright(pca) {
			f.fitPrincipal(pca)
		}
	}
	return f, nil
}

// layoutFrame returns the frame for positions from MDS, whose axes are already in order.
func layoutFrame(dim int) *Frame {
	f := &Frame{Names: [2]string{"MDS 1", "MDS 2"}, Stretch: 1, Deep: true, dim: dim}
	for i := range f.axes {
		f.axes[i] = make([]float64, dim)
		f.axes[i][i] = 1
	}
	return f
}

func (f *Frame) fitPrincipal(pca *embed.Projection) {
	f.Projected = f.dim > 3
	for i, axis := range pca.Axes {
		f.axes[i], f.offset[i] = axis, -kernel.Dot(axis, pca.Mean)
		if pca.TotalVariance > 0 {
			f.Retained[i] = pca.Variances[i] / pca.TotalVariance
		}
	}
	if f.dim == 3 { // a solid must not be mirrored
		f.axes[2] = cross(f.axes[0], f.axes[1])
	}
	for i := range f.Names {
		f.Names[i] = fmt.Sprintf("PC %d (%.0f%% of variance)", i+1, 100*f.Retained[i])
	}
}

// PlaceRows checks rows of coordinates, and returns where each is drawn.
func (f *Frame) PlaceRows(rows [][]float64) ([]Vec, error) {
	places := make([]Vec, len(rows))
	for i, row := range rows {
		if len(row) != f.dim {
			return nil, fmt.Errorf("%w: position %d has %d coordinates, and the points have %d", metric.ErrShape, i, len(row), f.dim)
		}
		for _, x := range row {
			if !(math.Abs(x) <= Largest) {
				return nil, fmt.Errorf("%w: position %d has the coordinate %v", metric.ErrNotFinite, i, x)
			}
		}
		places[i] = f.Place(row)
	}
	return places, nil
}

// Place returns where a row is drawn.
func (f *Frame) Place(row []float64) (v Vec) {
	if f.Geographic {
		return Vec{f.unwrap(row[0]), row[1]}
	}
	scale := 1.0
	if f.metric == metric.Angular {
		if norm := math.Sqrt(kernel.Dot(row, row)); norm > 0 {
			scale = 1 / norm
		}
	}
	for i, axis := range f.axes {
		if axis != nil {
			v[i] = scale*kernel.Dot(axis, row) + f.offset[i]
		}
	}
	return v
}

// PlaceAll returns where each of points is drawn.
func (f *Frame) PlaceAll(ctx context.Context, workers int, points *metric.Points) ([]Vec, error) {
	places := make([]Vec, points.Len())
	return places, parallel.For(ctx, workers, len(places), 4096, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			places[i] = f.Place(points.Row(i))
		}
	})
}

// Join returns the polyline through places: in one piece, unless it leaves one
// side of a map and comes back at the other.
func (f *Frame) Join(line ...Vec) [][]Vec {
	if f.Geographic {
		return f.split(line)
	}
	return [][]Vec{line}
}
