package principal

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/internal/fit"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/metric"
)

// startFrame returns the given polyline or, without one, the span of the points
// along their first principal axis, or an ellipse in the first two with so many corners.
func startFrame(ctx context.Context, s embed.Settings, points *metric.Points, start [][]float64, closed bool, corners int) (*frame, error) {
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
	axes, err := embed.PCA{Settings: fit.Quiet(s, 2), MaxIterations: 30}.Fit(ctx, points)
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
			kernel.AddScaled(vertices.Row(v), math.Sqrt(2*axes.Variances[i])*math.Cos(phase), axes.Axes[i])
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
