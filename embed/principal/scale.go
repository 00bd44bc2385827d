package principal

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/internal/fit"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/quantile"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors/sample"
)

// probes is how many rows a typical value is taken from.
const probes = 128

// distinct returns points without the copies of any row, which would make every
// neighbourhood look smaller and thinner than it is. A few copies do no harm, and
// are not worth the search.
func distinct(ctx context.Context, s embed.Settings, points *metric.Points) (*metric.Points, error) {
	ends := func(row []float64) [2]float64 { return [2]float64{row[0], row[len(row)-1]} }
	probed, alike := map[[2]float64]bool{}, 0
	for _, row := range fit.Rows(points.Len(), probes, s.Seed) {
		probed[ends(points.Row(int(row)))] = true
	}
	for row := range points.Len() {
		if probed[ends(points.Row(row))] {
			alike++
		}
	}
	if alike == len(probed) { // each probe is like itself alone
		return points, nil
	}
	rows, _, err := sample.Net(ctx, points, 0, sample.WithWorkers(s.Workers))
	if err != nil || len(rows) == points.Len() {
		return points, err
	}
	return points.Subset(rows), nil
}

// A scale describes the typical neighbourhood of 24 rows in a subset.
type scale struct {
	rows      int     // in the subset
	radius    float64 // of the neighbourhood
	roundness float64 // its second variance over its first
	bandwidth float64 // that suits it
}

// chooseScale thins distinct points until their neighbourhoods span the bandwidth
// or, if that is 0, look like lines. Failing that it takes the most line-like.
func chooseScale(ctx context.Context, s embed.Settings, points *metric.Points, bandwidth float64) (scale, error) {
	const lineLike = 0.2
	centres, best := fit.Sample(points, probes, s.Seed), scale{roundness: math.Inf(1)}
	for rows := points.Len(); ; rows = rows * 3 / 5 {
		at, err := measureScale(ctx, s, fit.Sample(points, rows, s.Seed), centres)
		if err != nil {
			return at, err
		}
		if bandwidth > 0 || at.roundness < best.roundness {
			best = at
		}
		if rows < poolsSeen || bandwidth > 0 && at.radius >= 1.5*bandwidth || bandwidth == 0 && at.roundness < lineLike {
			return best, nil
		}
	}
}

func measureScale(ctx context.Context, s embed.Settings, subset, centres *metric.Points) (scale, error) {
	lists, err := fit.Nearest(ctx, s, subset, centres, min(24, max(3, subset.Len()/4)))
	if err != nil {
		return scale{}, err
	}
	var radii, roundness, bandwidths []float64
	for probe := range lists.Len() {
		if err := ctx.Err(); err != nil {
			return scale{}, err
		}
		rows, distances := lists.Row(probe)
		radii, roundness, bandwidths = append(radii, distances[lists.K-1]), append(roundness, 1), append(bandwidths, 0)
		if first, second := variances(subset.Subset(rows)); first > 0 {
			// In many dimensions, a Gaussian as narrow as the spread reaches no other row.
			roundness[probe], bandwidths[probe] = second/first, max(0.7*math.Sqrt(first), distances[1]/2)
		}
	}
	return scale{subset.Len(), quantile.Median(radii), quantile.Median(roundness), quantile.Median(bandwidths)}, nil
}

// variances returns those along the first two principal axes of a few points. The
// products of the rows have the same eigenvalues as those of the columns, so it
// forms whichever are fewer.
func variances(points *metric.Points) (first, second float64) {
	n, centre := points.Len(), mean(points)
	if n < 2 {
		return 0, 0
	}
	centred := dense.New(n, points.Dim())
	for row := range n {
		floats.SubTo(centred.Row(row), points.Row(row), centre)
	}
	if centred.Cols < n {
		centred = centred.Transpose()
	}
	products := mat.NewSymDense(max(2, centred.Rows), nil)
	for i := range centred.Rows {
		for j := range i + 1 {
			products.SetSym(i, j, kernel.Dot(centred.Row(i), centred.Row(j))/float64(n-1))
		}
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(products, false) {
		return 0, 0
	}
	rising := eigen.RawValues()
	return rising[len(rising)-1], rising[len(rising)-2]
}

func mean(points *metric.Points) []float64 {
	sum := make([]float64, points.Dim())
	for row := range points.Len() {
		kernel.AddScaled(sum, 1/float64(points.Len()), points.Row(row))
	}
	return sum
}

// radiusOf returns the greatest distance of a row from the mean.
func radiusOf(points *metric.Points) float64 {
	centre, squared := mean(points), 0.0
	for row := range points.Len() {
		squared = max(squared, kernel.SquaredDistance(centre, points.Row(row)))
	}
	return math.Sqrt(squared)
}
