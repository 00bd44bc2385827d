package principal

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/internal/fit"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// Ridge is subspace-constrained mean shift (Ozertem and Erdogmus 2011), also
// known as locally defined principal curves. Each point climbs a Gaussian
// estimate of the density, but only across the direction in which the rows
// around it spread most, and so stops on a ridge.
//
// Where rows are much closer than the bandwidth they are pooled, and a point sees
// only the 96 nearest pools. So a point costs the same for any bandwidth.
type Ridge struct {
	embed.Settings
	// Bandwidth is the standard deviation of the Gaussian. The default comes from
	// the smallest scale at which most neighbourhoods look like lines.
	Bandwidth float64
	// MaxIterations bounds the steps of each point; 0 means 40.
	MaxIterations int
}

// Crests are points that were moved onto ridges.
type Crests struct {
	// Points has one row for each row of the input, in the same order.
	Points *metric.Points
	// Bandwidth is the one used.
	Bandwidth float64
}

const (
	// poolsSeen is how many pools a point sees.
	poolsSeen = 96
	// climbBatch is how many points have their pools listed at once.
	climbBatch = 1 << 15
)

// Fit moves points onto the ridges of their own density.
func (m Ridge) Fit(ctx context.Context, points *metric.Points) (*Crests, error) {
	points, err := fit.Resolve(&m.Settings, points, limit.NotNegative("Bandwidth", m.Bandwidth), limit.NotNegative("MaxIterations", m.MaxIterations))
	if err != nil {
		return nil, err
	}
	places, err := distinct(ctx, m.Settings, points)
	if err != nil {
		return nil, err
	}
	at, err := chooseScale(ctx, m.Settings, places, m.Bandwidth)
	if err != nil {
		return nil, err
	}
	crests := &Crests{Bandwidth: cmp.Or(m.Bandwidth, at.bandwidth)}
	// Any wider a Gaussian is as flat over the rows, and would only lose precision.
	m.Bandwidth, m.MaxIterations = min(crests.Bandwidth, 1000*radiusOf(places)), cmp.Or(m.MaxIterations, 40)
	moved := dense.View(slices.Clone(points.Flat()), points.Dim())
	if m.Bandwidth*m.Bandwidth > 0 {
		if err := m.climbAll(ctx, moved, points, fit.Sample(places, 2*at.rows, m.Seed)); err != nil {
			return nil, err
		}
	}
	if crests.Points, err = fit.Points(moved); err != nil {
		return nil, err
	}
	m.Progress(1)
	return crests, nil
}

// climbAll moves each row of moved up the density of points, pooled around seeds.
func (m Ridge) climbAll(ctx context.Context, moved dense.Matrix, points, seeds *metric.Points) error {
	centres, masses, err := m.pool(ctx, points, seeds)
	if err != nil {
		return err
	}
	index, err := neighbors.NewIndex(ctx, centres, fit.Search(m.Settings)...)
	if err != nil {
		return err
	}
	for first := 0; first < moved.Rows; first += climbBatch {
		batch := moved.Slice(first, min(moved.Rows, first+climbBatch))
		starts, err := fit.Points(batch)
		if err != nil {
			return err
		}
		lists, err := index.NearestAll(ctx, starts, poolsSeen)
		if err != nil {
			return err
		}
		err = parallel.For(ctx, m.Workers, batch.Rows, 4*parallel.Grain(16*poolsSeen*batch.Cols), func(_, lo, hi int) {
			c := newClimber(lists.K, batch.Cols, m.Bandwidth)
			for row := lo; row < hi; row++ {
				near, distances := lists.Row(row)
				seen, _ := slices.BinarySearch(distances, distances[0]+5*m.Bandwidth)
				c.look(batch.Row(row), centres, masses, near[:max(1, seen)])
				c.climb(ctx, batch.Row(row), m.MaxIterations)
			}
		})
		if err != nil {
			return err
		}
		m.Progress(float64(first+batch.Rows) / float64(moved.Rows))
	}
	return nil
}

// pool gathers the rows around seeds, which are some of them, and returns the mean
// and the size of each pool. A row far from all seeds is a pool of its own.
func (m Ridge) pool(ctx context.Context, points, seeds *metric.Points) (*metric.Points, []float64, error) {
	if seeds.Len() == points.Len() {
		return points, slices.Repeat([]float64{1}, points.Len()), nil
	}
	lists, err := fit.Nearest(ctx, m.Settings, seeds, points, 1)
	if err != nil {
		return nil, nil, err
	}
	dim, far := points.Dim(), max(m.Bandwidth, 1.5*floats.Sum(lists.Distance)/float64(points.Len()))
	var sums, masses []float64
	number := make([]int, seeds.Len()) // from 1
	for row, seed := range lists.Index {
		pool := number[seed]
		if alone := lists.Distance[row] > far; alone || pool == 0 {
			sums, masses = append(sums, make([]float64, dim)...), append(masses, 0)
			if pool = len(masses); !alone {
				number[seed] = pool
			}
		}
		masses[pool-1]++
		kernel.AddScaled(sums[(pool-1)*dim:pool*dim], 1, points.Row(row))
	}
	for i := range sums {
		sums[i] /= masses[i/dim]
	}
	centres, err := fit.Points(dense.View(sums, dim))
	return centres, masses, err
}
