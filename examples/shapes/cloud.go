package shapes

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/metric"
)

// A Cloud is a set of points and the figure that they were drawn around.
type Cloud struct {
	Figure
	Points [][]float64
	// Arc labels each point with its arc of the figure, a run of edges between
	// tips and junctions. It is -1 for a point that belongs to none.
	Arc []int32
	// Err says why there are no points, if an argument was refused. Methods that
	// make one cloud from another pass it on.
	Err error
}

// checkSize refuses a cloud that would not fit the default memory limit.
func checkSize(n float64, dim int) error {
	const overhead = 28 // the bytes of a row's slice and label
	if bytes := n * (8*float64(dim) + overhead); bytes > float64(metric.DefaultMemoryLimit) {
		return fmt.Errorf("%w: %.3g points in %d-D take %.3g bytes, and a cloud may take %d; draw several smaller ones", metric.ErrTooLarge, n, dim, bytes, metric.DefaultMemoryLimit)
	}
	return nil
}

func checkSpread(name string, value float64) error {
	if !(value >= 0 && value <= metric.MaxMagnitude) {
		return fmt.Errorf("%w: %s is %v; make it from 0 to %g", metric.ErrOption, name, value, metric.MaxMagnitude)
	}
	return nil
}

// check returns an error unless c is whole, with dim coordinates in every point.
func (c Cloud) check(dim int) error {
	if row := slices.IndexFunc(c.Points, func(p []float64) bool { return len(p) != dim }); row >= 0 {
		return fmt.Errorf("%w: point %d has %d coordinates; give each %d", metric.ErrShape, row, len(c.Points[row]), dim)
	}
	return cmp.Or(c.Err, c.Validate())
}

// Noisy draws n points along f and adds Gaussian noise, of standard deviation
// sigma along each axis. Thin edges get more points per unit of length, so that
// they are as well sampled for their size.
func (f Figure) Noisy(n int, sigma float64, seed uint64) Cloud {
	if err := cmp.Or(f.Validate(), checkSpread("sigma", sigma), checkSize(float64(n), f.dim())); err != nil {
		return Cloud{Err: err}
	}
	rng := newRand(seed)
	return f.sample(n, rng, func(e int, p []float64) []float64 { return jitter(p, sigma*f.thickness(e), rng) })
}

// Tubes draws n points on the walls of tubes around f, as a scanner sees
// vessels or branches. A plane figure gets a third coordinate.
func (f Figure) Tubes(n int, radius float64, seed uint64) Cloud {
	if err := cmp.Or(f.Validate(), checkSpread("radius", radius), checkSize(float64(n), max(3, f.dim()))); err != nil {
		return Cloud{Err: err}
	}
	f = f.padded(max(3, f.dim()))
	rng, index := newRand(seed), f.index()
	return f.sample(n, rng, func(e int, p []float64) []float64 {
		a, b := f.ends(e)
		axis := normalised(floats.SubTo(make([]float64, len(a)), b, a))
		floats.AddScaled(p, radius*f.thickness(e), across(axis, rng))
		if nearest, _, squared := index.Nearest(p); nearest >= 0 && math.Sqrt(squared) < 0.95*radius*f.thickness(nearest) {
			return nil // inside another tube
		}
		return p
	})
}

// sample draws places along f until displace has accepted n of them.
func (f Figure) sample(n int, rng *rand.Rand, displace func(e int, p []float64) []float64) Cloud {
	cloud, arcs := Cloud{Figure: f}, f.arcs()
	mass, total := make([]float64, len(f.Edges)), 0.0
	for e := range mass {
		total += f.edgeLength(e) / f.thickness(e)
		mass[e] = total
	}
	for try := 0; total > 0 && try/100 < n && len(cloud.Points) < n; try++ {
		e, _ := slices.BinarySearch(mass[:len(mass)-1], total*rng.Float64())
		if p := displace(e, f.at(e, rng.Float64())); p != nil {
			cloud.Points, cloud.Arc = append(cloud.Points, p), append(cloud.Arc, arcs[e])
		}
	}
	return cloud
}

// Pixels draws the first two coordinates of f with a round pen, on an image
// whose longer side the figure spans with size pixels, and returns the inked
// pixels. The pen's radius, the points and the cloud's figure are in pixels.
func (f Figure) Pixels(size int, radius float64) Cloud {
	size = max(size, 1)
	side := float64(size) + 2*radius + 1
	if err := cmp.Or(f.Validate(), checkSpread("radius", radius), checkSize(side*side, 2)); err != nil {
		return Cloud{Err: err}
	}
	if len(f.Edges) == 0 {
		return Cloud{Figure: f}
	}
	f = f.padded(2)
	low, high := bounds(f.Vertices)
	scale := float64(size) / max(high[0]-low[0], high[1]-low[1], metric.MinMagnitude)
	f = f.mapped(func(v []float64) []float64 { return []float64{(v[0] - low[0]) * scale, (v[1] - low[1]) * scale} })
	cloud, arcs, index, margin := Cloud{Figure: f}, f.arcs(), f.index(), int(radius)
	for y := -margin; y <= size+margin; y++ {
		for x := -margin; x <= size+margin; x++ {
			p := []float64{float64(x), float64(y)}
			if e, _, squared := index.Nearest(p); e >= 0 && math.Sqrt(squared) <= radius*f.thickness(e) {
				cloud.Points, cloud.Arc = append(cloud.Points, p), append(cloud.Arc, arcs[e])
			}
		}
	}
	return cloud
}

// Blob draws n points from a standard Gaussian. Its figure is a single vertex.
func Blob(n, dim int, seed uint64) Cloud {
	rng, dim := newRand(seed), max(dim, 1)
	if err := checkSize(float64(max(n, 1)), dim); err != nil {
		return Cloud{Err: err}
	}
	cloud := Cloud{Figure: Figure{Vertices: [][]float64{make([]float64, dim)}}}
	for range n {
		cloud.Points, cloud.Arc = append(cloud.Points, jitter(make([]float64, dim), 1, rng)), append(cloud.Arc, -1)
	}
	return cloud
}

// SwissRoll draws n points evenly from a sheet about 89 by 21, rolled up in
// 3-D. Its figure is the spiral along the middle of the sheet. It also returns
// the place of each point on the unrolled sheet.
func SwissRoll(n int, seed uint64) (cloud Cloud, unrolled [][]float64) {
	const width, steps = 21, 256
	if err := checkSize(2*float64(n), 3); err != nil {
		return Cloud{Err: err}, nil
	}
	var spiral Figure
	for i := range int32(steps + 1) {
		angle := 1.5 * math.Pi * (1 + 2*float64(i)/steps)
		spiral.Vertices = append(spiral.Vertices, []float64{angle * math.Cos(angle), 0, angle * math.Sin(angle)})
		if i > 0 {
			spiral.Edges = append(spiral.Edges, [2]int32{i - 1, i})
		}
	}
	before := make([]float64, steps)
	for e := 1; e < steps; e++ {
		before[e] = before[e-1] + spiral.edgeLength(e-1)
	}
	rng := newRand(seed)
	cloud = spiral.sample(n, rng, func(e int, p []float64) []float64 {
		along := before[e] + floats.Distance(spiral.Vertices[e], p, 2)
		p[1] = width * (rng.Float64() - 0.5)
		unrolled = append(unrolled, []float64{along, p[1]})
		return p
	})
	return cloud, unrolled
}

// WithBackground returns c followed by n points spread evenly over its bounding
// box, grown by a tenth on each side.
func (c Cloud) WithBackground(n int, seed uint64) Cloud {
	if len(c.Points) == 0 {
		return c
	}
	dim := len(c.Points[0])
	if err := cmp.Or(c.check(dim), checkSize(float64(len(c.Points))+float64(n), dim)); err != nil {
		return Cloud{Err: err}
	}
	rng := newRand(^seed) // not the stream that drew c, if the seed is the same
	low, high := bounds(c.Points)
	c.Points, c.Arc = slices.Clone(c.Points), slices.Clone(c.Arc)
	for range n {
		p := make([]float64, len(low))
		for k := range p {
			p[k] = low[k] + (high[k]-low[k])*(1.2*rng.Float64()-0.1)
		}
		c.Points, c.Arc = append(c.Points, p), append(c.Arc, -1)
	}
	return c
}
