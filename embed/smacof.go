package embed

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/metric"
)

const (
	// stressTolerance is the share of the stress that a step must remove.
	stressTolerance  = 1e-5
	stressIterations = 500
	// squeezeSteps bounds the steps at each pressure.
	squeezeSteps = 10
	// stressPairs bounds the table of distances that the default keeps.
	stressPairs = 25_000_000
)

// SMACOF is weighted stress MDS. It minimises Σw(d-D)² / ΣwD², its cost, over
// the output distances d and input distances D of all pairs. It starts from
// [MDS] with a spare axis, which it presses flat to avoid poor local minima, and
// hastens de Leeuw's majorisation steps with L-BFGS.
type SMACOF struct {
	Settings
	// Weight, if set, gives the weight of rows i > j, at the given distance; 0
	// leaves the pair out. It may be called from several goroutines at once.
	Weight func(i, j int, distance float64) float64
	// MaxIterations bounds the steps after the spare axis is gone; 0 means 500.
	MaxIterations int
	// Landmarks is how many rows are fitted to each other. Each other row is then
	// fitted to them, and the cost covers the landmarks alone. The default is all
	// up to 5,000 rows, and beyond that 25 million / rows, but at least 64.
	Landmarks int
	// Geodesic, if set, measures distances along that graph.
	Geodesic *Neighborhood
}

// Embed implements [Method].
func (m SMACOF) Embed(ctx context.Context, space metric.Space) (*Result, error) {
	return m.embed(ctx, space, false)
}

// Sammon is Sammon's mapping (1969): [SMACOF] with weights 1/D, which favour the
// short distances. Its cost is Sammon's error, Σ(d-D)²/D / ΣD. No pair weighs
// more than one at 1/10,000 of the median distance. The fields are those of SMACOF.
type Sammon struct {
	Settings
	MaxIterations int
	Landmarks     int
	Geodesic      *Neighborhood
}

// Embed implements [Method].
func (m Sammon) Embed(ctx context.Context, space metric.Space) (*Result, error) {
	return SMACOF{m.Settings, nil, m.MaxIterations, m.Landmarks, m.Geodesic}.embed(ctx, space, true)
}

// sammonWeight returns 1/D, with a floor on D. Without one, two rows that differ
// only by rounding would be tied so stiffly that neither could move.
func sammonWeight(l landmarks, seed uint64) func(i, j int, distance float64) float64 {
	random, drawn := rand.New(rand.NewPCG(seed, 6)), make([]float64, 101)
	for i := range drawn {
		drawn[i] = l.distance.Data[random.IntN(len(l.distance.Data))]
	}
	slices.Sort(drawn)
	floor := 1e-4 * drawn[len(drawn)/2]
	return func(_, _ int, distance float64) float64 { return ratio(1, max(distance, floor)) }
}

func (m SMACOF) embed(ctx context.Context, space metric.Space, sammon bool) (*Result, error) {
	s, err := m.Resolve(space)
	if err = cmp.Or(err, limit.NotNegative("MaxIterations", m.MaxIterations), limit.NotNegative("Landmarks", m.Landmarks)); err != nil {
		return nil, err
	}
	fit := func(ctx context.Context, s Settings, p part) (layout, error) { return m.fit(ctx, s, p, sammon) }
	if m.Geodesic == nil && !sammon {
		return s.finish(fit(ctx, s, wholeSpace(space)))
	}
	return s.finish(m.Geodesic.embed(ctx, s, space, fit))
}

func (m SMACOF) fit(ctx context.Context, s Settings, p part, sammon bool) (layout, error) {
	l, err := chooseLandmarks(ctx, s.during(0, 0.2), p, cmp.Or(m.Landmarks, max(stressPairs/p.whole, 64, 3*s.Dim)))
	if err != nil {
		return layout{}, err
	}
	if sammon {
		m.Weight = sammonWeight(l, s.Seed)
	}
	st, err := newStress(ctx, s.Workers, l, m.Weight, p.names)
	if err != nil {
		return layout{}, err
	}
	fitted, steps, err := st.squeeze(ctx, s.during(0.2, 0.7))
	if err != nil {
		return layout{}, err
	}
	outcome, err := st.minimize(ctx, s.during(0.7, 0.9), fitted, 0, cmp.Or(m.MaxIterations, stressIterations))
	if err != nil {
		return layout{}, err
	}
	r := Result{Cost: outcome.Value, Iterations: steps + outcome.Iterations, Converged: outcome.Converged, Landmarks: l.count()}
	y := dense.New(p.len(), s.Dim)
	return layout{r, y}, st.placeRest(ctx, y, fitted)
}
