package sample

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/internal/kdtree"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

// Landmarks picks m rows by furthest-point sampling (Gonzalez 1985): row 0, then
// again and again the row furthest from all picked so far, the lowest of equals.
// So every prefix of the result is evenly spread, and outliers come early.
//
// No row is further than radius from a landmark. There are fewer than m landmarks
// only if radius is 0. Of the options, only [WithWorkers] applies.
func Landmarks(ctx context.Context, space metric.Space, m int, opts ...Option) (rows []int32, radius float64, err error) {
	if err := metric.Check(space); err != nil {
		return nil, 0, err
	}
	if m < 1 {
		return nil, 0, fmt.Errorf("%w: %d landmarks; ask for at least 1", metric.ErrOption, m)
	}
	err = gauge.Run(ctx, space, func(ctx context.Context, g *gauge.Gauge) error {
		add, err := newCovering(ctx, space, g, newConfig(opts).workers, m)
		for next := int32(0); err == nil && len(rows) < m && (radius > 0 || rows == nil); err = ctx.Err() {
			rows = append(rows, next)
			next, radius = add(next)
		}
		return err
	})
	if err != nil {
		return nil, 0, err
	}
	return rows, radius, nil
}

// A covering adds a landmark, and returns the row that is now furthest from all.
type covering func(landmark int32) (furthest int32, gap float64)

func newCovering(ctx context.Context, space metric.Space, g *gauge.Gauge, workers, m int) (covering, error) {
	const worthATree, grain = 40, 4096
	if p, ok := space.(*metric.Points); ok && m >= worthATree {
		tree, err := kdtree.New(ctx, p, workers)
		if err != nil {
			return nil, err
		}
		return tree.NewCover().Add, nil
	}
	gaps, widest := slices.Repeat([]float64{math.Inf(1)}, g.Len()), make([]int32, (g.Len()-1)/grain+1)
	return func(landmark int32) (int32, float64) {
		gaps[landmark] = 0
		_ = parallel.For(ctx, workers, len(gaps), grain, func(_, lo, hi int) { // the caller checks ctx
			best := int32(lo)
			for row := best; row < int32(hi) && (row%32 != 0 || ctx.Err() == nil); row++ {
				if gaps[row] = min(gaps[row], g.Distance(landmark, row)); gaps[row] > gaps[best] {
					best = row
				}
			}
			widest[lo/grain] = best
		})
		furthest := slices.MaxFunc(widest, func(a, b int32) int { return cmp.Compare(gaps[a], gaps[b]) })
		return furthest, gaps[furthest]
	}, nil
}
