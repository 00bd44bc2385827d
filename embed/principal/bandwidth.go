package principal

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/skeleton/skeleton/internal/quantile"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// probes is how many rows a typical value is taken from.
const probes = 128

// scatter returns up to count rows of points: one at random from each of that
// many equal runs, the same ones every time.
func scatter(points *metric.Points, count int) *metric.Points {
	if count >= points.Len() {
		return points
	}
	random, rows := rand.New(rand.NewPCG(uint64(count), 0)), make([]int32, count)
	edge := func(i int) int32 { return int32(int64(i) * int64(points.Len()) / int64(count)) }
	for i := range rows {
		rows[i] = edge(i) + random.Int32N(edge(i+1)-edge(i))
	}
	return points.Subset(rows)
}

// A scale describes the typical neighbourhood of 24 rows in a subset.
type scale struct {
	rows      int     // in the subset
	radius    float64 // of the neighbourhood
	roundness float64 // its second variance over its first
	bandwidth float64 // that suits it
}

// chooseScale thins the points until their neighbourhoods span the bandwidth or,
// without one, look like lines. Failing that it takes the most line-like.
func (m Ridge) chooseScale(ctx context.Context, points *metric.Points) (scale, error) {
	const lineLike = 0.2
	centres, best := scatter(points, probes), scale{roundness: math.Inf(1)}
	for rows := points.Len(); ; rows = rows * 3 / 5 {
		s, err := m.measureScale(ctx, scatter(points, rows), centres)
		if err != nil {
			return s, err
		}
		if m.Bandwidth > 0 || s.roundness < best.roundness {
			best = s
		}
		if rows < poolsSeen || m.Bandwidth > 0 && s.radius >= 1.5*m.Bandwidth || m.Bandwidth == 0 && s.roundness < lineLike {
			return best, nil
		}
	}
}

func (m Ridge) measureScale(ctx context.Context, subset, centres *metric.Points) (scale, error) {
	index, err := neighbors.NewIndex(ctx, subset, m.searchOptions()...)
	if err != nil {
		return scale{}, err
	}
	lists, err := index.NearestAll(ctx, centres, min(24, max(3, subset.Len()/4)))
	if err != nil {
		return scale{}, err
	}
	var radii, roundness, bandwidths []float64
	var pc stat.PC
	for probe := range lists.Len() {
		rows, distances := lists.Row(probe)
		radii, roundness, bandwidths = append(radii, distances[lists.K-1]), append(roundness, 1), append(bandwidths, 0)
		if radii[probe] == 0 || lists.K < 2 || !pc.PrincipalComponents(mat.NewDense(lists.K, subset.Dim(), subset.Subset(rows).Flat()), nil) {
			continue
		}
		if variances := append(pc.VarsTo(nil), 0); variances[0] > 0 {
			// In many dimensions, a Gaussian as narrow as the spread reaches no other row.
			roundness[probe], bandwidths[probe] = variances[1]/variances[0], max(0.7*math.Sqrt(variances[0]), distances[1]/2)
		}
	}
	return scale{subset.Len(), quantile.Median(radii), quantile.Median(roundness), quantile.Median(bandwidths)}, ctx.Err()
}
