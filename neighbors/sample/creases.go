package sample

import (
	"context"
	"fmt"
	"math"

	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/internal/quantile"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// Creases returns, in rising order, the rows of a sampled surface in 3-D that lie
// near a crease which turns by at least the given angle in degrees; 30 suits most
// machined parts. Their skeleton is the surface's feature curves.
//
// A row is near a crease if its neighbourhood is further from flat than such a
// fold would make it, after allowing for the noise of a typical one. So are rows
// where two sheets are closer than a neighbourhood is wide. [WithK] sets the size
// of a neighbourhood, which is otherwise 24 rows, or more on a noisy surface.
func Creases(ctx context.Context, surface *metric.Points, degrees float64, opts ...Option) ([]int32, error) {
	if err := metric.Check(surface); err != nil {
		return nil, err
	}
	if surface.Dim() != 3 {
		return nil, fmt.Errorf("%w: creases are found in 3 coordinates, and the points have %d; pick the columns x, y and z", metric.ErrShape, surface.Dim())
	}
	if !(degrees > 0 && degrees <= 90) {
		return nil, fmt.Errorf("%w: the angle of a crease is %v; give degrees, over 0 and at most 90", metric.ErrOption, degrees)
	}
	c, fold := newConfig(opts), foldVariation(degrees)
	index, err := neighbors.NewIndex(ctx, surface, c.searchOptions()...)
	if err != nil {
		return nil, err
	}
	measure := func(rows []int32, k int) ([]float64, error) {
		lists, err := index.NearestAll(ctx, surface.Subset(rows), k)
		if err != nil {
			return nil, err
		}
		return variations(ctx, c.workers, surface, lists)
	}
	order, err := neighbors.SpatialOrder(ctx, surface, c.searchOptions()...)
	if err != nil {
		return nil, err
	}
	k, noise, err := creaseScale(c.k, fold, order, measure)
	if err != nil {
		return nil, err
	}
	const batch = 1 << 14
	near := make([]bool, len(order))
	for first := 0; first < len(order); first += batch {
		variation, err := measure(order[first:min(len(order), first+batch)], k)
		if err != nil {
			return nil, err
		}
		for i, v := range variation {
			near[order[first+i]] = v > fold+2*noise
		}
	}
	var rows []int32
	for row, is := range near {
		if is {
			rows = append(rows, int32(row))
		}
	}
	return rows, nil
}

// creaseScale doubles the neighbourhood, unless its size is given, while noise
// hides the fold and doubling helps. It returns the size and the median variation.
func creaseScale(given int, fold float64, rows []int32, measure func(rows []int32, k int) ([]float64, error)) (k int, noise float64, err error) {
	const least, most, probes = 24, 200, 1000
	var some []int32
	for i := 0; i < len(rows); i += 1 + len(rows)/probes {
		some = append(some, rows[i])
	}
	next := least
	if given > 0 {
		next = given
	}
	for noise = math.Inf(1); k == 0 || given == 0 && next <= most && noise > fold/3; next *= 2 {
		variation, err := measure(some, next)
		if err != nil {
			return 0, 0, err
		}
		median := quantile.Median(variation)
		if median > 0.75*noise {
			break
		}
		k, noise = next, median
	}
	return k, noise, nil
}

// foldVariation is the surface variation of a disc folded along a diameter.
func foldVariation(degrees float64) float64 {
	const lift = 0.25 - 16/(9*math.Pi*math.Pi) // the variance of |x| on the unit disc
	sin, cos := math.Sincos(degrees * math.Pi / 360)
	return lift * sin * sin / (0.25 + 0.25*cos*cos + lift*sin*sin)
}

// variations returns the surface variation of each list (Pauly et al. 2002): the
// share of its variance that lies off its best plane.
func variations(ctx context.Context, workers int, surface *metric.Points, lists *neighbors.Lists) ([]float64, error) {
	variation := make([]float64, lists.Len())
	return variation, parallel.For(ctx, workers, len(variation), 512, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			rows, _ := lists.Row(i)
			origin := surface.Row(int(rows[0]))
			var sx, sy, sz, xx, yy, zz, xy, xz, yz float64
			for _, row := range rows {
				p := surface.Row(int(row))
				x, y, z := p[0]-origin[0], p[1]-origin[1], p[2]-origin[2]
				sx, sy, sz = sx+x, sy+y, sz+z
				xx, yy, zz, xy, xz, yz = xx+x*x, yy+y*y, zz+z*z, xy+x*y, xz+x*z, yz+y*z
			}
			n := float64(len(rows))
			variation[i] = leastShare(xx-sx*sx/n, yy-sy*sy/n, zz-sz*sz/n, xy-sx*sy/n, xz-sx*sz/n, yz-sy*sz/n)
		}
	})
}

// leastShare returns the least eigenvalue of a covariance matrix over its trace,
// by the trigonometric solution of the cubic.
func leastShare(xx, yy, zz, xy, xz, yz float64) float64 {
	trace := xx + yy + zz
	if !(trace > 0) {
		return 0
	}
	xx, yy, zz, xy, xz, yz = xx/trace-1.0/3, yy/trace-1.0/3, zz/trace-1.0/3, xy/trace, xz/trace, yz/trace
	p := math.Sqrt((xx*xx + yy*yy + zz*zz + 2*(xy*xy+xz*xz+yz*yz)) / 6)
	if p < 1e-12 {
		return 1.0 / 3
	}
	determinant := xx*(yy*zz-yz*yz) - xy*(xy*zz-yz*xz) + xz*(xy*yz-yy*xz)
	angle := math.Acos(min(1, max(-1, determinant/(2*p*p*p)))) / 3
	return max(0, 1.0/3+2*p*math.Cos(angle+2*math.Pi/3))
}
