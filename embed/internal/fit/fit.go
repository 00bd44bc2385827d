// Package fit holds the first steps of the methods that average rows: settling
// their settings, drawing a sample, and matching rows to prototypes.
package fit

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// Resolve fills in the defaults of s, and returns points as [Euclidean] does. Its
// error is the first of its own and of checks.
func Resolve(s *embed.Settings, points *metric.Points, checks ...error) (_ *metric.Points, err error) {
	*s, err = s.Resolve(points)
	if err = cmp.Or(err, cmp.Or(checks...)); err != nil {
		return nil, err
	}
	return Euclidean(points)
}

// Euclidean returns the Cartesian places of points, measured by straight lines.
func Euclidean(points *metric.Points) (*metric.Points, error) {
	return points.Cartesian().WithMetric(metric.Euclidean)
}

// Quiet returns s for a preparatory step, in dim dimensions.
func Quiet(s embed.Settings, dim int) embed.Settings {
	s.Dim, s.Progress = dim, nil
	return s
}

// Search returns the options of a neighbour search under s.
func Search(s embed.Settings) []neighbors.Option {
	return []neighbors.Option{neighbors.WithWorkers(s.Workers), neighbors.WithMemoryLimit(s.MemoryLimit)}
}

// Nearest lists the k prototypes nearest to each row of points.
func Nearest(ctx context.Context, s embed.Settings, prototypes, points *metric.Points, k int) (*neighbors.Lists, error) {
	index, err := neighbors.NewIndex(ctx, prototypes, Search(s)...)
	if err != nil {
		return nil, err
	}
	return index.NearestAll(ctx, points, k)
}

// Rows returns up to count rows out of n, in rising order: one at random from
// each of that many equal runs.
func Rows(n, count int, seed uint64) []int32 {
	count = min(count, n)
	random, rows := rand.New(rand.NewPCG(uint64(count), seed)), make([]int32, count)
	edge := func(i int) int32 { return int32(int64(i) * int64(n) / int64(count)) }
	for i := range rows {
		rows[i] = edge(i) + random.Int32N(edge(i+1)-edge(i))
	}
	return rows
}

// Sample returns the [Rows] of points, or points itself if that is all of them.
func Sample(points *metric.Points, count int, seed uint64) *metric.Points {
	if count >= points.Len() {
		return points
	}
	return points.Subset(Rows(points.Len(), count, seed))
}

// Points returns the rows of m, without copying them. It can fail where the input
// was at the very edge of the range that [metric.NewFlat] allows.
func Points(m dense.Matrix) (*metric.Points, error) {
	points, err := metric.NewFlat(m.Data, m.Cols)
	if err != nil {
		return nil, fmt.Errorf("in the fitted places: %w", err)
	}
	return points, nil
}
