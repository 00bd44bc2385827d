package embed

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/lbfgs"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/internal/prefix"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

const (
	unfoldLandmarks = 5000
	// spareAxes are added while unfolding, so that parts can pass round each other.
	spareAxes = 3
)

// MVU is maximum variance unfolding (Weinberger and Saul 2006). It pulls the rows
// as far apart as it can without lengthening any edge of a neighbour graph, and
// then applies [PCA]. Its cost is minus the variance reached.
//
// Edges may shorten, since noisy or curved neighbourhoods held rigid cannot
// unfold. The semidefinite programme is solved on a factor of rank Dim + 3, by an
// augmented Lagrangian (Burer and Monteiro 2003).
type MVU struct {
	Settings
	Neighborhood
	// MaxIterations bounds the steps; 0 means 5,000.
	MaxIterations int
	// Landmarks is how many rows, drawn at random, are unfolded. If that is not
	// all, each is joined to the nearest others along the graph, and the remaining
	// rows are interpolated. The default is all up to 5,000, and beyond that 2,500,
	// falling to 256 for 200,000.
	Landmarks int
}

// Embed implements [Method].
func (m MVU) Embed(ctx context.Context, space metric.Space) (*Result, error) {
	s, err := m.Resolve(space)
	if err = cmp.Or(err, limit.NotNegative("MaxIterations", m.MaxIterations), limit.NotNegative("Landmarks", m.Landmarks)); err != nil {
		return nil, err
	}
	return s.finish(m.Neighborhood.embed(ctx, s, space, m.fit))
}

func (m MVU) fit(ctx context.Context, s Settings, p part) (layout, error) {
	count := m.Landmarks
	if count == 0 && p.whole > unfoldLandmarks {
		count = defaultSample(p, unfoldLandmarks/2)
	}
	if count == 0 || p.len() <= count {
		return m.unfold(ctx, s, p.graph)
	}
	return bySample(ctx, s, p, count, func(ctx context.Context, s Settings, table dense.Matrix) (layout, error) {
		coarse, err := connect(ctx, s.during(0, 0.05), table, cmp.Or(m.K, defaultK))
		if err != nil {
			return layout{}, err
		}
		return m.unfold(ctx, s, coarse)
	})
}

// connect returns the graph of k nearest neighbours, with k doubled until it is connected.
func connect(ctx context.Context, s Settings, table dense.Matrix, k int) (*neighbors.Graph, error) {
	space, err := metric.NewFunc(table.Rows, func(i, j int) float64 { return table.Row(min(i, j))[max(i, j)] })
	for ; err == nil; k *= 2 {
		var g *neighbors.Graph
		if g, err = neighbors.KNN(ctx, space, k, s.search()...); err == nil {
			if _, count := g.Components(); count == 1 {
				return g, nil
			}
		}
	}
	return nil, err
}

func (m MVU) unfold(ctx context.Context, s Settings, g *neighbors.Graph) (layout, error) {
	wide := s.during(0, 0.1)
	wide.Dim += spareAxes
	l, err := chooseLandmarks(ctx, wide, part{graph: g, names: prefix.Rows(g.Len())}, max(64, 3*wide.Dim))
	if err != nil {
		return layout{}, err
	}
	sheet, err := l.scale(ctx, wide, roughTolerance)
	if err != nil {
		return layout{}, err
	}
	outcome := lbfgs.Outcome{Converged: true}
	if variance := floats.Sum(sheet.Eigenvalues); variance > 0 {
		u := newUnfolding(g, wide.Dim, variance)
		jitter(sheet.y, slices.Repeat([]float64{u.typical * u.typical}, wide.Dim), 0.01, s.Seed)
		if outcome, err = u.solve(ctx, s.during(0.1, 0.95), sheet.y.Data, cmp.Or(m.MaxIterations, 5000)); err != nil {
			return layout{}, err
		}
	}
	flat, err := PCA{}.flatten(ctx, s.during(0.95, 1), sheet.y)
	flat.Cost, flat.Iterations, flat.Converged = outcome.Value, outcome.Iterations, outcome.Converged
	return flat, err
}
