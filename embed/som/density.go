package som

import (
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/kernel"
)

// blurredSegment describes noise of unit variance added to an even draw from a
// segment, at a place along its line. It returns the logarithm of the density
// times √(2π), and the expected noise and its square.
func blurredSegment(along, length float64) (logDensity, noise, squared float64) {
	const short, inside, far = 1e-4, 4.5, 25
	if length < short {
		noise = along - length/2
		return -noise * noise / 2, noise, noise * noise
	}
	// The noise lies between a and b or, by symmetry, their negatives.
	a, side := max(along-length, -along), math.Copysign(1, 2*along-length)
	b := a + length
	switch {
	case a < -inside:
		return math.Log(math.Sqrt2 * math.SqrtPi / length), 0, 1
	case a > far: // erfc would underflow
		noise = a + min(length/2, 1/a)
		return -a*a/2 + math.Log(-math.Expm1(-a*length)/(a*length)), side * noise, noise * noise
	}
	mass, atA, atB := math.Erfc(a/math.Sqrt2), math.Exp(-a*a/2), 0.0
	if b*b < max(0, a)*a+inside*inside*1.5 {
		mass, atB = mass-math.Erfc(b/math.Sqrt2), math.Exp(-b*b/2)
	}
	mass *= math.SqrtPi / math.Sqrt2
	return math.Log(mass / length), side * (atA - atB) / mass, 1 + (a*atA-b*atB)/mass
}

// measure works out every term for the current prototypes and variance, and
// drops those that no longer matter.
func (m *model) measure(ctx context.Context) error {
	const negligible = 1e-20
	lengths := make([]float64, len(m.parts)) // like all distances here, in units of the noise
	squared := func(x []float64, p int32) float64 {
		return kernel.SquaredDistance(x, m.prototypes.Row(int(p))) / m.variance
	}
	for id, p := range m.parts {
		lengths[id] = math.Sqrt(squared(m.prototypes.Row(int(p.from)), p.to))
	}
	m.logScale = -float64(len(m.points.Flat())) / 2 * math.Log(2*math.Pi*m.variance)
	for row, terms := range m.terms {
		if err := ctx.Err(); err != nil {
			return err
		}
		terms = slices.DeleteFunc(terms, func(t term) bool { return m.parts[t.part].weight == 0 })
		x, most := m.points.Row(row), -1/tiny
		for i, t := range terms {
			p, length := m.parts[t.part], lengths[t.part]
			across := squared(x, p.from)
			if t.density, t.residual, t.t, t.tt = -across/2, across, 0.5, 1.0/3; length > 1e-3 {
				along := (across-squared(x, p.to))/(2*length) + length/2
				across = max(0, across-along*along)
				logDensity, noise, squaredNoise := blurredSegment(along, length)
				t.density, t.residual, t.t = logDensity-across/2, across+squaredNoise, (along-noise)/length
				t.tt = t.t*t.t + max(0, squaredNoise-noise*noise)/(length*length)
			}
			terms[i], most = t, max(most, t.density)
		}
		for i := range terms {
			terms[i].density = math.Exp(terms[i].density - most)
		}
		m.terms[row] = slices.DeleteFunc(terms, func(t term) bool { return t.density < negligible })
		m.logScale += most
	}
	return nil
}
