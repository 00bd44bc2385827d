package principal

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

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
	Settings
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
	points, err := m.resolve(points, limit.NotNegative("Bandwidth", m.Bandwidth), limit.NotNegative("MaxIterations", m.MaxIterations))
	if err != nil {
		return nil, err
	}
	at, err := m.chooseScale(ctx, points)
	if err != nil {
		return nil, err
	}
	m.Bandwidth, m.MaxIterations = cmp.Or(m.Bandwidth, at.bandwidth), cmp.Or(m.MaxIterations, 40)
	moved := dense.View(slices.Clone(points.Flat()), points.Dim())
	if m.Bandwidth*m.Bandwidth > 0 {
		if err := m.climbAll(ctx, moved, points, 2*at.rows); err != nil {
			return nil, err
		}
	}
	crests := &Crests{Bandwidth: m.Bandwidth}
	if crests.Points, err = metric.NewFlat(moved.Data, moved.Cols); err != nil {
		return nil, err
	}
	m.Progress(1)
	return crests, nil
}

func (m Ridge) climbAll(ctx context.Context, moved dense.Matrix, points *metric.Points, pools int) error {
	centres, masses, err := m.pool(ctx, points, pools)
	if err != nil {
		return err
	}
	index, err := neighbors.NewIndex(ctx, centres, m.searchOptions()...)
	if err != nil {
		return err
	}
	for first := 0; first < moved.Rows; first += climbBatch {
		batch := moved.Slice(first, min(moved.Rows, first+climbBatch))
		starts, err := metric.NewFlat(batch.Data, batch.Cols)
		if err != nil {
			return err
		}
		lists, err := index.NearestAll(ctx, starts, poolsSeen)
		if err != nil {
			return err
		}
		err = parallel.For(ctx, m.Workers, batch.Rows, 64, func(_, lo, hi int) {
			c := newClimber(lists.K, batch.Cols, m.Bandwidth)
			for row := lo; row < hi; row++ {
				near, distances := lists.Row(row)
				seen, _ := slices.BinarySearch(distances, distances[0]+5*m.Bandwidth)
				c.look(batch.Row(row), centres, masses, near[:max(1, seen)])
				c.climb(batch.Row(row), m.MaxIterations)
			}
		})
		if err != nil {
			return err
		}
		m.Progress(float64(first+batch.Rows) / float64(moved.Rows))
	}
	return nil
}

// pool gathers the rows around count of them, and returns the mean and the size
// of each pool. A row far from all of those is a pool of its own.
func (m Ridge) pool(ctx context.Context, points *metric.Points, count int) (*metric.Points, []float64, error) {
	if count >= points.Len() {
		return points, slices.Repeat([]float64{1}, points.Len()), nil
	}
	index, err := neighbors.NewIndex(ctx, scatter(points, count), m.searchOptions()...)
	if err != nil {
		return nil, nil, err
	}
	lists, err := index.NearestAll(ctx, points, 1)
	if err != nil {
		return nil, nil, err
	}
	dim, far := points.Dim(), max(m.Bandwidth, 1.5*floats.Sum(lists.Distance)/float64(points.Len()))
	var sums, masses []float64
	number := make([]int, count) // from 1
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
	centres, err := metric.NewFlat(sums, dim)
	return centres, masses, err
}

// A climber moves one point at a time. It works in bandwidths, from where the
// point started, with one row of offsets for each axis.
type climber struct {
	bandwidth                float64
	offsets                  dense.Matrix
	masses                   []float64 // each times the Gaussian at the start
	weights, scores          []float64
	at, mean, tangent, spare []float64
}

func newClimber(pools, dim int, bandwidth float64) *climber {
	long, short := dense.New(3, pools), dense.New(4, dim)
	return &climber{bandwidth, dense.New(dim, pools), long.Row(0), long.Row(1), long.Row(2), short.Row(0), short.Row(1), short.Row(2), short.Row(3)}
}

// look takes in the pools near x.
func (c *climber) look(x []float64, centres *metric.Points, masses []float64, near []int32) {
	n := len(near)
	c.offsets.Cols, c.masses, c.weights, c.scores = n, c.masses[:n], c.weights[:n], c.scores[:n]
	for i, pool := range near {
		squared := 0.0
		for k, y := range centres.Row(int(pool)) {
			offset := (y - x[k]) / c.bandwidth
			c.offsets.Data[k*c.offsets.Stride+i], squared = offset, squared+offset*offset
		}
		c.masses[i] = masses[pool] * math.Exp(-squared/2)
	}
}

func (c *climber) climb(x []float64, steps int) {
	const settled, firstTurns = 0.01, 8
	clear(c.at)
	copy(c.weights, c.masses)
	for step := range steps {
		total := floats.Sum(c.weights)
		if !(total > 0 && total < math.Inf(1)) {
			break
		}
		for k := range c.mean {
			c.mean[k] = kernel.Dot(c.offsets.Row(k), c.weights) / total
		}
		if step == 0 {
			c.guessTangent()
			for range firstTurns {
				c.turn()
			}
		}
		c.turn()
		shift := floats.SubTo(c.spare, c.mean, c.at)
		kernel.AddScaled(shift, -kernel.Dot(shift, c.tangent), c.tangent)
		floats.Add(c.at, shift)
		if kernel.Dot(shift, shift) < settled*settled {
			break
		}
		c.score(c.at) // exp(-|y-at|²/2) is in proportion to exp(-|y|²/2) exp(y·at)
		for i, score := range c.scores {
			c.weights[i] = c.masses[i] * math.Exp(score)
		}
	}
	kernel.AddScaled(x, c.bandwidth, c.at)
}

// score finds the product of direction with each offset.
func (c *climber) score(direction []float64) {
	clear(c.scores)
	for k, x := range direction {
		kernel.AddScaled(c.scores, x, c.offsets.Row(k))
	}
}

// guessTangent points the tangent at the pool that adds most to the spread.
func (c *climber) guessTangent() {
	clear(c.scores)
	for k, mean := range c.mean {
		for i, offset := range c.offsets.Row(k) {
			c.scores[i] += c.weights[i] * (offset - mean) * (offset - mean)
		}
	}
	widest := floats.MaxIdx(c.scores)
	for k, mean := range c.mean {
		c.tangent[k] = c.offsets.Row(k)[widest] - mean
	}
}

// turn takes a step of power iteration towards the top eigenvector of the
// weighted covariance. Without any spread, the tangent is zero.
func (c *climber) turn() {
	c.score(c.tangent)
	centre := kernel.Dot(c.mean, c.tangent)
	for i, weight := range c.weights {
		c.scores[i] = weight * (c.scores[i] - centre)
	}
	for k := range c.tangent {
		c.tangent[k] = kernel.Dot(c.offsets.Row(k), c.scores)
	}
	if norm := math.Sqrt(kernel.Dot(c.tangent, c.tangent)); norm > 0 {
		floats.Scale(1/norm, c.tangent)
	}
}
