package principal

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/metric"
)

// A climber moves one point at a time. It works in bandwidths, from where the
// point started, with one row of offsets for each axis.
type climber struct {
	bandwidth                float64
	offsets                  dense.Matrix
	masses, weights, scores  []float64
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
		for k, y := range centres.Row(int(pool)) {
			c.offsets.Data[k*c.offsets.Stride+i] = (y - x[k]) / c.bandwidth
		}
		c.masses[i] = masses[pool]
	}
}

// climb moves x, which was last looked from, by at most so many steps.
func (c *climber) climb(ctx context.Context, x []float64, steps int) {
	const settled, firstTurns = 0.01, 8
	clear(c.at)
	for step := range steps {
		total := c.weigh()
		if !(total > 0) || ctx.Err() != nil {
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
	}
	kernel.AddScaled(x, c.bandwidth, c.at)
}

// weigh sets the weight of each pool as seen from c.at, and returns their sum.
func (c *climber) weigh() float64 {
	dense.SquaredDistances(dense.View(c.scores, len(c.scores)), dense.View(c.at, len(c.at)), c.offsets)
	kernel.Decay(c.weights, c.scores, 0.5, slices.Min(c.scores))
	floats.Mul(c.weights, c.masses)
	return floats.Sum(c.weights)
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
