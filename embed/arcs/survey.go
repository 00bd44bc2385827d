package arcs

import (
	"context"
	"math"

	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/internal/segment"
)

const (
	// The mean distance from the curve plus this many standard deviations is the
	// edge of a filled stroke, the wall of a hollow tube, and the distance that
	// holds nine tenths of Gaussian noise.
	edgeDeviations = 1.5
	// A width is pooled along the curve until it rests on this many points.
	pooledPoints = 24
)

// A survey assigns each point to the nearest place on the curves.
type survey struct {
	all  []foot   // for each point
	feet [][]foot // for each arc
	sums [][]sums // for each knot of each arc
}

// A foot is the place on an arc nearest to a point.
type foot struct {
	point, arc, knot int32   // the place is between knot and the next
	t                float64 // of the way to the next
	squared          float64 // distance, not counting any overshoot past a tip
	overshoot        float64
}

// sums add up the points around a knot, each weighted by its nearness along the curve.
type sums struct {
	weight, distance, squared, spacing float64
	// The row of the normal equations for moving the knot.
	own, next float64
	pull      []float64
}

// survey also brings the radius, width, spacing and count of each knot up to date.
func (d *Drawing) survey(ctx context.Context) (*survey, error) {
	s, err := d.findFeet(ctx)
	if err != nil {
		return nil, err
	}
	return s, d.eachArc(ctx, func(i int, a *arc) {
		s.sums[i] = d.addUp(a, s.feet[i])
		a.measure(s.sums[i], d.narrowing(a, s.feet[i]))
		d.measureLimb(a, s, s.feet[i])
	})
}

func (d *Drawing) findFeet(ctx context.Context) (*survey, error) {
	var (
		vertices []float64
		segments [][2]int32
		owners   [][2]int32 // the arc and knot of each segment
	)
	dim := d.points.Dim()
	for i, a := range d.arcs {
		for j, k := range a.knots {
			if v := int32(len(vertices) / dim); j > 0 {
				segments, owners = append(segments, [2]int32{v - 1, v}), append(owners, [2]int32{int32(i), int32(j - 1)})
			}
			vertices = append(vertices, k.at...)
		}
	}
	index, err := segment.Build(ctx, dim, vertices, segments)
	if err != nil {
		return nil, err
	}
	all := make([]foot, d.points.Len())
	err = parallel.For(ctx, d.workers, len(all), 1024, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			s, t, squared := index.Nearest(d.points.Row(i))
			all[i] = foot{point: int32(i), arc: owners[s][0], knot: owners[s][1], t: t, squared: squared}
		}
	})
	counts := make([]int, len(d.arcs))
	for _, f := range all {
		counts[f.arc]++
	}
	feet, space := make([][]foot, len(d.arcs)), make([]foot, len(all))
	for a, count := range counts {
		feet[a], space = space[:0:count], space[count:]
	}
	for _, f := range all {
		feet[f.arc] = append(feet[f.arc], f)
	}
	return &survey{all, feet, make([][]sums, len(d.arcs))}, err
}

func (d *Drawing) addUp(a *arc, feet []foot) []sums {
	dim, last := d.points.Dim(), len(a.knots)-1
	all, pulls := make([]sums, len(a.knots)), make([]float64, len(a.knots)*dim)
	for i := range all {
		all[i].pull = pulls[i*dim : (i+1)*dim]
	}
	var outward [2][]float64 // at each end that is a tip
	for end, n := range a.ends {
		if n.isTip() {
			outward[end] = direction(arm{a, end}.knot(1).at, n.at)
		}
	}
	// A tight cluster counts as if it were no more than a few times denser than the rest of the arc.
	residual, closest := make([]float64, dim), a.meanSpacing()/2
	for i := range feet {
		f := &feet[i]
		d.residual(residual, a, f)
		for end, u := range outward {
			if u != nil && float64(f.knot)+f.t == float64(end*last) {
				f.overshoot = kernel.Dot(residual, u)
				f.squared = max(0, f.squared-f.overshoot*f.overshoot)
				kernel.AddScaled(residual, -f.overshoot, u)
			}
		}
		distance, spacing := math.Sqrt(f.squared), d.sample.Spacing[f.point]
		share := 1.0
		if spacing < closest {
			share = spacing * spacing / (closest * closest)
		}
		all[f.knot].next += share * f.t * (1 - f.t)
		for j, near := range [2]float64{1 - f.t, f.t} {
			s, w := &all[int(f.knot)+j], share*near
			s.weight += w
			s.own += w * near
			s.distance += w * distance
			s.squared += w * f.squared
			s.spacing += w * spacing
			kernel.AddScaled(s.pull, w, residual)
		}
	}
	return all
}

// meanSpacing averages the spacing over the length of a.
func (a *arc) meanSpacing() float64 {
	var sum, length float64
	for i, k := range a.knots[1:] {
		step := distance(a.knots[i].at, k.at)
		sum, length = sum+step*min(k.spacing, a.knots[i].spacing), length+step
	}
	if length == 0 {
		return 0
	}
	return sum / length
}

// residual sets dst to the vector from a foot to its point.
func (d *Drawing) residual(dst []float64, a *arc, f *foot) {
	p, from, to := d.points.Row(int(f.point)), a.knots[f.knot].at, a.knots[f.knot+1].at
	for j := range dst {
		dst[j] = p[j] - from[j] - f.t*(to[j]-from[j])
	}
}

// narrowing returns the share of the points' distance from a that shows in any
// one direction, relative to a tube in 3-D. Noise spread over m dimensions
// gives residuals whose mean squared cosine is 1/m.
func (d *Drawing) narrowing(a *arc, feet []foot) float64 {
	const pairs = 200
	dim := d.points.Dim()
	if dim <= 3 || len(feet) < 3 {
		return 1
	}
	u, v := make([]float64, dim), make([]float64, dim)
	var dots, norms float64
	for i := 0; i < len(feet); i += 1 + len(feet)/pairs {
		d.residual(u, a, &feet[i])
		d.residual(v, a, &feet[(i+len(feet)/7+1)%len(feet)])
		dot := kernel.Dot(u, v)
		dots, norms = dots+dot*dot, norms+kernel.Dot(u, u)*kernel.Dot(v, v)
	}
	if norms == 0 {
		return 1
	}
	return math.Sqrt(min(1, 2*dots/norms))
}

func (a *arc) measure(all []sums, narrowing float64) {
	const furthest = 8
	// Around their own mean, the points of a knot have this sum of squares and
	// this many degrees of freedom.
	scatter, freedom := make([]float64, len(all)), make([]float64, len(all))
	for i, s := range all {
		if s.weight > 0 {
			scatter[i], freedom[i] = s.squared-kernel.Dot(s.pull, s.pull)/s.weight, max(0, s.weight-s.own/s.weight)
		}
	}
	for i := range a.knots {
		pool, pooled, squares, degrees := all[i], 1.0, scatter[i], freedom[i]
		for reach := 1; reach <= furthest && (reach <= 2 || pool.weight < pooledPoints); reach++ {
			for _, j := range [2]int{i - reach, i + reach} {
				if 0 <= j && j < len(all) {
					pool.weight += all[j].weight
					pool.distance += all[j].distance
					pool.squared += all[j].squared
					pool.spacing += all[j].spacing
					pooled, squares, degrees = pooled+1, squares+scatter[j], degrees+freedom[j]
				}
			}
		}
		k := &a.knots[i]
		k.adrift = all[i].weight+all[max(i-1, 0)].weight+all[min(i+1, len(all)-1)].weight == 0
		if k.count = pool.weight / pooled; k.count == 0 {
			continue
		}
		mean, squared := pool.distance/pool.weight, pool.squared/pool.weight
		k.radius, k.spacing = math.Sqrt(squared), pool.spacing/pool.weight
		k.scatter, k.width = 0, 0
		if squares > 0 && degrees > 1e-6 && squared > 0 {
			// Misfit must not count as width, or smoothing would feed on itself.
			k.scatter = min(k.radius, math.Sqrt(squares/degrees))
			k.width = narrowing * k.scatter / k.radius * (mean + edgeDeviations*math.Sqrt(max(0, squared-mean*mean)))
		}
	}
}
