package som

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// A part of a mixture is an edge, or a prototype if its ends are the same. It is
// gone once its weight is 0.
type part struct {
	from, to int32
	weight   float64
}

// A term relates a row to one part near it. If the part generated the row, it did
// so a fraction t of the way along.
type term struct {
	part     int32
	density  float64 // of the part at the row, over the row's greatest
	residual float64 // the expected squared noise
	t, tt    float64 // the expected t and t²
}

// A model is a Gaussian graph being fitted. Each row sees only the parts that
// touch its two nearest prototypes.
type model struct {
	points          *metric.Points
	prototypes      dense.Matrix
	parts           []part   // the prototypes, then the edges
	terms           [][]term // of each row
	variance, floor float64
	logScale        float64 // of the densities, summed over the rows
}

// tiny keeps likelihoods and variances off 0.
const tiny = 1e-150

func newModel(prototypes, points *metric.Points, near *neighbors.Lists) *model {
	n, size := points.Len(), prototypes.Len()
	m := &model{points: points, prototypes: dense.View(slices.Clone(prototypes.Flat()), points.Dim()), terms: make([][]term, n), variance: tiny}
	candidates, touching := tally{}, make([][]int32, size)
	for row := range n {
		nearest, distances := near.Row(row)
		candidates.add(nearest[0], nearest[near.K-1])
		m.variance += distances[0] * distances[0] / float64(n*points.Dim())
	}
	m.floor = 1e-8 * m.variance
	for p := range int32(size) {
		m.parts, touching[p] = append(m.parts, part{from: p, to: p}), []int32{p}
	}
	for _, e := range candidates.edges() {
		id := int32(len(m.parts))
		touching[e.From], touching[e.To] = append(touching[e.From], id), append(touching[e.To], id)
		m.parts = append(m.parts, part{from: e.From, to: e.To})
	}
	for i := range m.parts {
		m.parts[i].weight = 1 / float64(len(m.parts))
	}
	var ids []int32
	for row := range n {
		nearest, _ := near.Row(row)
		ids = append(append(ids[:0], touching[nearest[0]]...), touching[nearest[near.K-1]]...)
		slices.Sort(ids)
		m.terms[row] = make([]term, 0, len(ids))
		for _, id := range slices.Compact(ids) {
			m.terms[row] = append(m.terms[row], term{part: id})
		}
	}
	return m
}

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

func (m *model) likelihood(row int) float64 {
	sum := tiny
	for _, t := range m.terms[row] {
		sum += m.parts[t.part].weight * t.density
	}
	return sum
}

// apportion adds to shares the chance that each part generated a row.
func (m *model) apportion(shares []float64, row int) {
	perTotal := 1 / m.likelihood(row)
	for _, t := range m.terms[row] {
		shares[t.part] += m.parts[t.part].weight * t.density * perTotal
	}
}

// reweigh takes one step of EM on the weights alone.
func (m *model) reweigh() {
	shares := make([]float64, len(m.parts))
	for row := range m.terms {
		m.apportion(shares, row)
	}
	for id, share := range shares {
		if m.parts[id].weight = share / float64(len(m.terms)); share < 0.01 {
			m.parts[id].weight = 0
		}
	}
}

// reshape takes one step of EM on the variance and the prototypes.
func (m *model) reshape() {
	// The prototypes solve a sparse system of least squares.
	targets := dense.New(m.prototypes.Rows, m.prototypes.Cols)
	masses, couplings, residual := make([]float64, targets.Rows), make([]float64, len(m.parts)), 0.0
	for row, terms := range m.terms {
		perTotal := 1 / m.likelihood(row)
		for _, t := range terms {
			p := m.parts[t.part]
			if share := p.weight * t.density * perTotal; share > 1e-6 {
				kernel.AddScaled(targets.Row(int(p.from)), share*(1-t.t), m.points.Row(row))
				kernel.AddScaled(targets.Row(int(p.to)), share*t.t, m.points.Row(row))
				masses[p.from] += share * (1 - t.t)
				masses[p.to] += share * t.t
				couplings[t.part] += share * (t.t - t.tt)
				residual += share * t.residual
			}
		}
	}
	m.variance = max(m.floor, m.variance*residual/float64(len(m.points.Flat())))
	sums, step := dense.New(targets.Rows, targets.Cols), make([]float64, targets.Cols)
	for range 8 {
		copy(sums.Data, targets.Data)
		for id, p := range m.parts {
			floats.SubTo(step, m.prototypes.Row(int(p.from)), m.prototypes.Row(int(p.to)))
			kernel.AddScaled(sums.Row(int(p.from)), couplings[id], step)
			kernel.AddScaled(sums.Row(int(p.to)), -couplings[id], step)
		}
		for p, mass := range masses {
			if mass > 0.01 {
				floats.ScaleTo(m.prototypes.Row(p), 1/mass, sums.Row(p))
			}
		}
	}
}

// fit runs EM until the BIC settles. Steps on the weights are cheap, so it takes
// several for each on the rest.
func (m *model) fit(ctx context.Context) error {
	const rounds, cheapSteps = 25, 3
	for round, before := 0, math.Inf(1); ; round++ {
		if err := m.measure(ctx); err != nil {
			return err
		}
		for range cheapSteps {
			m.reweigh()
		}
		bic := m.bic()
		if round == rounds || before-bic < 0.003*float64(len(m.terms)) {
			return nil
		}
		before = bic
		m.reshape()
	}
}

func (m *model) bic() float64 {
	logLikelihood, parameters := m.logScale, len(m.prototypes.Data)
	for row := range m.terms {
		logLikelihood += math.Log(m.likelihood(row))
	}
	for _, p := range m.parts {
		if p.weight > 0 {
			parameters++
		}
	}
	return float64(parameters)*math.Log(float64(len(m.terms))) - 2*logLikelihood
}
