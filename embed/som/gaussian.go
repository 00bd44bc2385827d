package som

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/metric"
)

// GaussianGraph is the generative Gaussian graph (Aupetit 2005). It explains the
// rows as a mixture of prototypes and of straight edges between them, all blurred
// by the same Gaussian noise. A neural gas places the prototypes, and their
// induced Delaunay graph gives the candidate edges. EM fits the weights, the
// noise and the prototypes, and parts are removed while the Bayesian information
// criterion (BIC) improves, so that no threshold is needed.
//
// It is fitted to at most 5,000 rows, or 50 for each of Prototypes if that is
// more. Dim is not used. The edges are few and long, and three of them can make
// a true loop: pass them to complex.FromTriangles as bare edges to keep it open.
type GaussianGraph struct {
	embed.Settings
	// Prototypes is chosen by BIC by default, up to 256. Any that end up
	// explaining nothing are left out.
	Prototypes int
}

// A Mixture is a fitted [GaussianGraph]. An edge's weight is the number of rows
// that it is expected to have generated.
type Mixture struct {
	Network
	// Noise is the standard deviation along each axis.
	Noise float64
	// BIC is the criterion on the rows that were fitted. Lower is better.
	BIC float64
}

// Fit learns a mixture from points.
func (m GaussianGraph) Fit(ctx context.Context, points *metric.Points) (_ *Mixture, err error) {
	if m.Settings, points, err = resolve(m.Settings, points); err != nil {
		return nil, err
	}
	if err := limit.NotNegative("Prototypes", m.Prototypes); err != nil {
		return nil, err
	}
	sizes := []int{min(m.Prototypes, points.Len())}
	fitted := points.Subset(drawRows(rand.New(rand.NewPCG(m.Seed, 4)), points.Len(), max(5000, 50*sizes[0])))
	if m.Prototypes == 0 {
		for sizes[0] = 1; sizes[len(sizes)-1] < min(256, fitted.Len()/8); {
			sizes = append(sizes, min(256, sizes[len(sizes)-1]*4/3+1))
		}
	}
	const patience = 3 // sizes tried past the best
	var best *Mixture
	for i, misses := 0, 0; i < len(sizes) && misses < patience; i++ {
		mixture, err := m.fitSize(ctx, fitted, sizes[i], points.Len())
		if err != nil {
			return nil, err
		}
		if misses++; best == nil || mixture.BIC < best.BIC {
			best, misses = mixture, 0
		}
		m.Progress(float64(i) / float64(len(sizes)))
	}
	lists, err := nearest(ctx, best.Prototypes, points, 1, searchOptions(m.Settings)...)
	if err != nil {
		return nil, err
	}
	best.Nearest = lists.Index
	m.Progress(1)
	return best, nil
}

// fitSize fits a mixture with the given number of prototypes to points, which
// were drawn from so many rows.
func (m GaussianGraph) fitSize(ctx context.Context, points *metric.Points, size, rows int) (*Mixture, error) {
	s := m.Settings
	s.Progress = func(float64) {}
	prototypes, err := neuralGas(ctx, s, points, size, max(2000, 100*size), func(_, _ int32) {})
	if err != nil {
		return nil, err
	}
	near, err := nearest(ctx, prototypes, points, 2, searchOptions(s)...)
	if err != nil {
		return nil, err
	}
	model := newModel(prototypes, points, near)
	for _, stage := range []func(context.Context) error{model.fit, model.prune, model.fit, model.prune} {
		if err := stage(ctx); err != nil {
			return nil, err
		}
	}
	return model.mixture(rows)
}

// mixture returns the parts that are left, and the prototypes that they touch.
func (m *model) mixture(rows int) (_ *Mixture, err error) {
	parts := slices.DeleteFunc(slices.Clone(m.parts), func(p part) bool { return p.weight == 0 })
	var used []int32
	for _, p := range parts {
		used = append(used, p.from, p.to)
	}
	slices.Sort(used)
	used = slices.Compact(used)
	mixture := &Mixture{Noise: math.Sqrt(m.variance), BIC: m.bic()}
	for _, p := range parts {
		if p.from != p.to {
			from, _ := slices.BinarySearch(used, p.from)
			to, _ := slices.BinarySearch(used, p.to)
			mixture.Edges = append(mixture.Edges, Edge{int32(from), int32(to), p.weight * float64(rows)})
		}
	}
	prototypes, err := asPoints(m.prototypes)
	if err != nil {
		return nil, err
	}
	mixture.Prototypes = prototypes.Subset(used)
	return mixture, nil
}
