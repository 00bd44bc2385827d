package skeleton

import (
	"cmp"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/metric"
)

// A footFinder finds the point of a segment that is nearest to q, under a metric
// other than the Euclidean. All points are Cartesian.
type footFinder struct {
	metric     metric.Metric
	q, at      []float64
	kinks      []kink
	candidates []int32
}

// A kink is where a segment draws level with q along one axis.
type kink struct{ u, slope float64 }

// foot returns the fraction of the way from a to b of the nearest point, and its
// Manhattan distance or chord from q. It may give up once that reaches limit.
func (f *footFinder) foot(a, b []float64, limit float64) (u, distance float64) {
	if f.metric == metric.Manhattan {
		return f.manhattanFoot(a, b, limit)
	}
	return f.sphereFoot(a, b)
}

func (f *footFinder) manhattanFoot(a, b []float64, limit float64) (u, distance float64) {
	// The distance is convex in u, and its slope rises at each kink.
	f.kinks = f.kinks[:0]
	slope, toBox := 0.0, 0.0
	for k, x := range f.q {
		offset, step := x-a[k], b[k]-a[k]
		if step < 0 {
			offset, step = -offset, -step
		}
		switch {
		case offset <= 0:
			slope, toBox = slope+step, toBox-offset
		case offset >= step:
			slope, toBox = slope-step, toBox+offset-step
		default:
			slope, f.kinks = slope-step, append(f.kinks, kink{offset / step, 2 * step})
		}
	}
	if toBox >= limit {
		return 0, toBox
	}
	slices.SortFunc(f.kinks, func(a, b kink) int { return cmp.Compare(a.u, b.u) })
	for _, next := range f.kinks {
		if slope < 0 {
			u, slope = next.u, slope+next.slope
		}
	}
	if slope < 0 {
		u = 1
	}
	for k, x := range f.q {
		distance += math.Abs(x - a[k] - u*(b[k]-a[k]))
	}
	return u, distance
}

func (f *footFinder) sphereFoot(a, b []float64) (u, chord float64) {
	if angle := sphereAngle(a, b); angle > 0 {
		// Bearing of q in the plane of the circle, from differences alone, which
		// keeps the precision of a segment that is short next to the radius.
		squaredRadius, along := kernel.Dot(a, a), 0.0
		for k, x := range f.q {
			along += (x - a[k]) * (b[k] - a[k])
		}
		away, span := kernel.SquaredDistance(f.q, a)/squaredRadius, kernel.SquaredDistance(a, b)/squaredRadius
		bearing := math.Atan2((along/squaredRadius-away*span/4)/math.Sin(angle), 1-away/2)
		u = min(max(0.5+math.Remainder(bearing-angle/2, 2*math.Pi)/angle, 0), 1)
	}
	f.at = appendSlerp(f.at[:0], a, b, u)
	return u, math.Sqrt(kernel.SquaredDistance(f.q, f.at))
}
