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

// Net thins space to centres that are more than r apart and leave no row further
// than r from one of them. It takes the rows in order, and makes each a centre
// unless it is within r of an earlier centre. With r = 0 it drops duplicates.
//
// The centres are rows, in rising order. The one nearest to row i, the first of
// equals, is centres[centreOf[i]]. Of the options, only [WithWorkers] applies.
func Net(ctx context.Context, space metric.Space, r float64, opts ...Option) (centres, centreOf []int32, err error) {
	if err := cmp.Or(metric.Check(space), checkNetRadius(r)); err != nil {
		return nil, nil, err
	}
	n, workers := int32(space.Len()), newConfig(opts).workers
	gaps := slices.Repeat([]float64{math.Inf(1)}, int(n))
	centreOf = make([]int32, n) // at first by row
	claim := func(centre, row int32, distance float64) {
		if distance < gaps[row] || distance == gaps[row] && centre < centreOf[row] {
			gaps[row], centreOf[row] = distance, centre
		}
	}
	err = gauge.Run(ctx, space, func(ctx context.Context, g *gauge.Gauge) error {
		spread, err := newBallSearch(ctx, space, g, workers, r, claim)
		for next := int32(0); next < n && err == nil; {
			// Centres claim their rows in batches, so the latest are checked here.
			settled := len(centres)
			for ; next < n && len(centres) < settled+kdtree.Batch && ctx.Err() == nil; next++ {
				covers := func(centre int32) bool { return g.Distance(centre, next) <= r }
				if math.IsInf(gaps[next], 1) && !slices.ContainsFunc(centres[settled:], covers) {
					centres = append(centres, next)
				}
			}
			if len(centres) > settled {
				spread(centres[settled:])
			}
			err = ctx.Err()
		}
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	numbers := make([]int32, n)
	for number, centre := range centres {
		numbers[centre] = int32(number)
	}
	return centres, pick(numbers, centreOf), nil
}

func checkNetRadius(r float64) error {
	if !(r >= 0) {
		return fmt.Errorf("%w: the radius of a net is %v; give a distance of 0 or more", metric.ErrOption, r)
	}
	return nil
}

// newBallSearch returns a function that visits the rows within r of a batch of
// centres, unless ctx is done. Two visits to one row never overlap.
func newBallSearch(ctx context.Context, space metric.Space, g *gauge.Gauge, workers int, r float64, visit func(centre, row int32, distance float64)) (func(batch []int32), error) {
	if p, ok := space.(*metric.Points); ok {
		tree, err := kdtree.New(ctx, p, workers)
		if err != nil {
			return nil, err
		}
		searcher := tree.NewSearcher(nil)
		return func(batch []int32) { searcher.Within(batch, r, false, visit) }, nil
	}
	return func(batch []int32) {
		_ = parallel.For(ctx, workers, g.Len(), 256, func(_, lo, hi int) { // the caller checks ctx
			for row := int32(lo); row < int32(hi) && ctx.Err() == nil; row++ {
				for _, centre := range batch {
					if d := g.Distance(centre, row); d <= r {
						visit(centre, row, d)
					}
				}
			}
		})
	}, nil
}
