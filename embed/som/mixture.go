package som

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/limit"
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

// termWords is the size of a term, in float64s.
const termWords = 5

// A model is a Gaussian graph being fitted. Each row sees only the parts that
// touch its two nearest prototypes.
type model struct {
	points          *metric.Points
	prototypes      dense.Matrix
	parts           []part    // the prototypes, then the edges
	touching        [][]int32 // the parts at each prototype
	terms           [][]term  // of each row
	variance, floor float64
	logScale        float64 // of the densities, summed over the rows
}

// tiny keeps likelihoods and variances off 0.
const tiny = 1e-150

// newModel gives the same weight to each prototype and candidate edge. near has
// the two prototypes nearest to each row.
func newModel(ctx context.Context, prototypes, points *metric.Points, near *neighbors.Lists, memoryLimit int64) (*model, error) {
	n, size := points.Len(), prototypes.Len()
	m := &model{points: points, prototypes: dense.View(slices.Clone(prototypes.Flat()), points.Dim()), terms: make([][]term, n), variance: tiny}
	candidates, touching := tally{}, make([][]int32, size)
	for row := range n {
		nearest, distances := near.Row(row)
		candidates.add(nearest[0], nearest[near.K-1])
		m.variance += distances[0] * distances[0] / float64(n*points.Dim())
	}
	rounding := 0x1p-52 * floats.Norm(points.Flat(), math.Inf(1)) // no noise is finer
	m.floor = max(1e-8*m.variance, rounding*rounding)
	m.variance = max(m.variance, m.floor)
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
	m.touching = touching
	terms := 0
	for _, p := range near.Index {
		terms += len(touching[p])
	}
	if err := limit.Table(float64(terms), termWords, memoryLimit, "lower Prototypes"); err != nil {
		return nil, err
	}
	var ids []int32
	for row := range n {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		nearest, _ := near.Row(row)
		ids = append(append(ids[:0], touching[nearest[0]]...), touching[nearest[near.K-1]]...)
		slices.Sort(ids)
		m.terms[row] = make([]term, 0, len(ids))
		for _, id := range slices.Compact(ids) {
			m.terms[row] = append(m.terms[row], term{part: id})
		}
	}
	return m, nil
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
func (m *model) reweigh(ctx context.Context) error {
	shares := make([]float64, len(m.parts))
	for row := range m.terms {
		m.apportion(shares, row)
	}
	for id, share := range shares {
		if m.parts[id].weight = share / float64(len(m.terms)); share < 0.01 {
			m.parts[id].weight = 0
		}
	}
	return ctx.Err()
}

// reshape takes one step of EM on the variance and the prototypes.
func (m *model) reshape(ctx context.Context) error {
	// The prototypes solve a sparse system of least squares.
	targets := dense.New(m.prototypes.Rows, m.prototypes.Cols)
	masses, couplings, residual := make([]float64, targets.Rows), make([]float64, len(m.parts)), 0.0
	for row, terms := range m.terms {
		if err := ctx.Err(); err != nil {
			return err
		}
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
	return nil
}

// converge runs EM until the BIC settles. Steps on the weights are cheap, so it takes
// several for each on the rest.
func (m *model) converge(ctx context.Context) error {
	const rounds, cheapSteps = 25, 3
	for round, before := 0, math.Inf(1); ; round++ {
		if err := m.measure(ctx); err != nil {
			return err
		}
		for range cheapSteps {
			if err := m.reweigh(ctx); err != nil {
				return err
			}
		}
		bic := m.bic()
		if round == rounds || before-bic < 0.003*float64(len(m.terms)) {
			return nil
		}
		before = bic
		if err := m.reshape(ctx); err != nil {
			return err
		}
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
