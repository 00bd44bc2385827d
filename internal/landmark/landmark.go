// Package landmark relates every row of a space to a few chosen rows.
package landmark

import (
	"context"

	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// Nearest lists the k landmarks nearest to each row of space, by their places in
// landmarks, which is not empty. It does not rely on the triangle inequality.
func Nearest(ctx context.Context, space metric.Space, landmarks []int32, k, workers int, memoryLimit int64) (*neighbors.Lists, error) {
	n, k := space.Len(), min(k, len(landmarks))
	if err := limit.Table(float64(n), 1.5*float64(k), memoryLimit, "use fewer rows"); err != nil {
		return nil, err
	}
	if points, ok := space.(*metric.Points); ok {
		index, err := neighbors.NewIndex(ctx, points.Subset(landmarks), neighbors.WithWorkers(workers), neighbors.WithMemoryLimit(memoryLimit))
		if err != nil {
			return nil, err
		}
		return index.NearestAll(ctx, points, k)
	}
	lists := &neighbors.Lists{K: k, Index: make([]int32, n*k), Distance: make([]float64, n*k)}
	return lists, parallel.Try(ctx, workers, n, 1, func(_, row, _ int) error {
		var best heap.Best
		best.Rows, best.Distances = lists.Row(row)
		best.Reset()
		for i, other := range landmarks {
			if i%64 == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			d := space.Distance(row, int(other))
			if err := metric.CheckDistance(row, int(other), d); err != nil {
				return err
			}
			best.Offer(int32(i), d)
		}
		best.Sort()
		return nil
	})
}
