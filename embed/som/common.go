package som

import (
	"context"
	"fmt"
	"math"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// euclidean returns the Cartesian places of points, measured by straight lines.
func euclidean(points *metric.Points) (*metric.Points, error) {
	if err := metric.Check(points); err != nil {
		return nil, err
	}
	return points.Cartesian().WithMetric(metric.Euclidean)
}

// resolve fills in the defaults of s, and returns points as [euclidean] does.
func resolve(s embed.Settings, points *metric.Points) (embed.Settings, *metric.Points, error) {
	s, err := s.Resolve(points)
	if err != nil {
		return s, nil, err
	}
	points, err = euclidean(points)
	return s, points, err
}

// quiet returns s for a preparatory step, in dim dimensions.
func quiet(s embed.Settings, dim int) embed.Settings {
	s.Dim, s.Progress = dim, nil
	return s
}

func searchOptions(s embed.Settings) []neighbors.Option {
	return []neighbors.Option{neighbors.WithWorkers(s.Workers), neighbors.WithMemoryLimit(s.MemoryLimit)}
}

// nearest lists the k prototypes nearest to each row of points.
func nearest(ctx context.Context, prototypes, points *metric.Points, k int, opts ...neighbors.Option) (*neighbors.Lists, error) {
	index, err := neighbors.NewIndex(ctx, prototypes, opts...)
	if err != nil {
		return nil, err
	}
	return index.NearestAll(ctx, points, k)
}

func asPoints(m dense.Matrix) (*metric.Points, error) { return metric.NewFlat(m.Data, m.Cols) }

// decay falls geometrically from start to end as done goes from 0 to 1.
func decay(start, end, done float64) float64 { return start * math.Pow(end/start, done) }

// pull moves a the given fraction of the way to b.
func pull(a, b []float64, fraction float64) {
	for i, x := range b[:len(a)] {
		a[i] += fraction * (x - a[i])
	}
}

func checkRate(rate float64) error {
	if !(rate >= 0 && rate <= 1) {
		return fmt.Errorf("%w: Rate is %v; make it at most 1, or 0 for the default", metric.ErrOption, rate)
	}
	return nil
}
