package som

import (
	"context"
	"math"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/internal/fit"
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
func (m GaussianGraph) Fit(ctx context.Context, points *metric.Points) (*Mixture, error) {
	points, err := fit.Resolve(&m.Settings, points, limit.NotNegative("Prototypes", m.Prototypes))
	if err != nil {
		return nil, err
	}
	sizes := []int{min(m.Prototypes, points.Len())}
	fitted := fit.Sample(points, max(5000, 50*sizes[0]), m.Seed)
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
	lists, err := fit.Nearest(ctx, m.Settings, best.Prototypes, points, 1)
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
	near, err := fit.Nearest(ctx, s, prototypes, points, 2)
	if err != nil {
		return nil, err
	}
	model, err := newModel(ctx, prototypes, points, near, s.MemoryLimit)
	if err != nil {
		return nil, err
	}
	for _, stage := range []func(context.Context) error{model.converge, model.prune, model.converge, model.prune} {
		if err := stage(ctx); err != nil {
			return nil, err
		}
	}
	return model.mixture(rows)
}

// mixture returns the parts that are left, and the prototypes that they touch.
func (m *model) mixture(rows int) (_ *Mixture, err error) {
	mixture := &Mixture{Noise: math.Sqrt(m.variance), BIC: m.bic()}
	if mixture.Prototypes, err = fit.Points(m.prototypes); err != nil {
		return nil, err
	}
	for _, p := range m.parts {
		if p.weight > 0 && p.from != p.to {
			mixture.Edges = append(mixture.Edges, Edge{p.from, p.to, p.weight * float64(rows)})
		} else if p.weight > 0 {
			mixture.Nearest = append(mixture.Nearest, p.from) // to keep it, until the rows are matched
		}
	}
	mixture.dropIdle()
	return mixture, nil
}
