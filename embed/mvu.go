package embed

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/eigen"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/lbfgs"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

const (
	unfoldLandmarks = 5000
	// spareAxes are added while unfolding, so that parts can pass round each other.
	spareAxes = 3
	// unfoldTolerance is how much too long an edge may end, as a share of the
	// typical edge, and how much the variance may still change, as a share of it.
	unfoldTolerance = 2e-3
	// roundIterations bounds the steps between updates of the multipliers.
	roundIterations = 100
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
	// Landmarks is how many rows, drawn at random, are unfolded; 0 means 5,000. If
	// that is not all, each is joined to the nearest others along the graph, and
	// the remaining rows are interpolated.
	Landmarks int
}

// Embed implements [Method].
func (m MVU) Embed(ctx context.Context, space metric.Space) (*Result, error) {
	s, err := m.Resolve(space)
	if err = cmp.Or(err, notNegative(field{"MaxIterations", float64(m.MaxIterations)}, field{"Landmarks", float64(m.Landmarks)})); err != nil {
		return nil, err
	}
	return m.embed(ctx, s, space, func(s Settings, c component) (*Result, error) {
		g := c.graph
		if g.Len() <= cmp.Or(m.Landmarks, unfoldLandmarks) {
			return m.unfold(ctx, s, g)
		}
		count := cmp.Or(m.Landmarks, defaultSample(pathSpace{g}, unfoldLandmarks/2))
		return bySample(ctx, s, pathSpace{g}, count, func(s Settings, table dense.Matrix) (dense.Matrix, Result, error) {
			coarse, err := connect(ctx, s.during(0, 0.05), table, cmp.Or(m.K, defaultK))
			if err != nil {
				return dense.Matrix{}, Result{}, err
			}
			r, err := m.unfold(ctx, s, coarse)
			if err != nil {
				return dense.Matrix{}, Result{}, err
			}
			return coordinates(r.Points), *r, nil
		})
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

func (m MVU) unfold(ctx context.Context, s Settings, g *neighbors.Graph) (*Result, error) {
	wide := s.during(0, 0.1)
	wide.Dim += spareAxes
	l, err := chooseLandmarks(ctx, wide, pathSpace{g}, max(64, 3*wide.Dim))
	if err != nil {
		return nil, err
	}
	y, start, err := l.scale(ctx, wide, roughTolerance)
	if err != nil {
		return nil, err
	}
	outcome := lbfgs.Outcome{Converged: true}
	if variance := floats.Sum(start.Eigenvalues); variance > 0 {
		u := newUnfolding(g, wide.Dim, variance)
		jitter(y, slices.Repeat([]float64{u.typical * u.typical}, wide.Dim), 0.01, s.Seed)
		if outcome, err = u.solve(ctx, s.during(0.1, 0.95), y.Data, cmp.Or(m.MaxIterations, 5000)); err != nil {
			return nil, err
		}
	}
	unfolded, err := metric.NewFlat(y.Data, y.Cols)
	if err != nil {
		return nil, err
	}
	r, err := PCA{Settings: s.during(0.95, 1)}.Embed(ctx, unfolded)
	if err != nil {
		return nil, err
	}
	r.Cost, r.Iterations, r.Converged = outcome.Value, outcome.Iterations, outcome.Converged
	return r, nil
}

// A tether is an edge that may not lengthen.
type tether struct {
	from, to int32
	// The excess of an edge of length d is (d² - squared)·scale: about twice what
	// it has gained, in typical edges.
	squared, scale float64
	tension        float64 // the Lagrange multiplier
}

// An unfolding is the augmented Lagrangian of MVU.
type unfolding struct {
	graph   *neighbors.Graph
	tethers []tether
	rank    int
	typical float64 // the mean length of an edge
	unit    float64 // of variance
	penalty float64
}

func newUnfolding(g *neighbors.Graph, rank int, variance float64) *unfolding {
	u := &unfolding{graph: g, rank: rank, unit: variance, penalty: 30}
	for i := range g.Len() {
		u.typical += floats.Sum(g.Lengths(i)) / float64(2*g.NumEdges())
	}
	for i := range int32(g.Len()) {
		for e, j := range g.Neighbors(int(i)) {
			if length := g.Lengths(int(i))[e]; j > i {
				u.tethers = append(u.tethers, tether{from: i, to: j, squared: length * length, scale: 1 / (u.typical * max(length, u.typical/4))})
			}
		}
	}
	return u
}

func (u *unfolding) excess(t tether, y dense.Matrix) float64 {
	return (kernel.SquaredDistance(y.Row(int(t.from)), y.Row(int(t.to))) - t.squared) * t.scale
}

// spread returns the variance of y, and sets centred to y less its mean.
func spread(centred []float64, y dense.Matrix) float64 {
	mean := make([]float64, y.Cols)
	for i := range y.Rows {
		kernel.AddScaled(mean, 1/float64(y.Rows), y.Row(i))
	}
	for i := range y.Rows {
		for axis, x := range y.Row(i) {
			centred[i*y.Cols+axis] = x - mean[axis]
		}
	}
	return kernel.Dot(centred, centred) / float64(y.Rows-1)
}

func (u *unfolding) evaluate(x, gradient []float64) float64 {
	y, slope, edges := dense.View(x, u.rank), dense.View(gradient, u.rank), float64(len(u.tethers))
	value := -spread(gradient, y) / u.unit
	floats.Scale(-2/u.unit/float64(y.Rows-1), gradient)
	for _, t := range u.tethers {
		pull := t.tension + u.penalty*u.excess(t, y)
		if pull <= 0 {
			continue
		}
		value += pull * pull / (2 * u.penalty * edges)
		pull *= 2 * t.scale / edges
		from, to, slopeFrom, slopeTo := y.Row(int(t.from)), y.Row(int(t.to)), slope.Row(int(t.from)), slope.Row(int(t.to))
		for axis := range from {
			force := pull * (from[axis] - to[axis])
			slopeFrom[axis] += force
			slopeTo[axis] -= force
		}
	}
	return value
}

// preconditioner inverts a Laplacian that stands for the Hessian: every edge is a
// weak spring, and a stiffer one by its tension.
func (u *unfolding) preconditioner(ctx context.Context, seed uint64) (func([]float64), error) {
	g, edges := u.graph, float64(len(u.tethers))
	weights, filled := make([]float64, g.Offset(g.Len())), make([]int, g.Len())
	for _, t := range u.tethers { // in this order, each row meets its neighbours rising
		stiffness := t.tension + 0.01*u.penalty
		if t.tension > 0 {
			stiffness += u.penalty
		}
		for _, end := range [2]int32{t.from, t.to} {
			weights[g.Offset(int(end))+filled[end]] = 2 * stiffness / (u.typical * u.typical * edges)
			filled[end]++
		}
	}
	factor, err := eigen.Factorize(ctx, g, weights, seed)
	column := make([]float64, g.Len())
	return func(v []float64) {
		for axis := range u.rank {
			for i := range column {
				column[i] = v[i*u.rank+axis]
			}
			factor.Solve(column)
			mean := floats.Sum(column) / float64(len(column))
			for i, x := range column {
				v[i*u.rank+axis] = x - mean
			}
		}
	}, err
}

// solve alternates between minimising the Lagrangian and updating the tensions.
func (u *unfolding) solve(ctx context.Context, s Settings, x []float64, maxIterations int) (lbfgs.Outcome, error) {
	y, scratch := dense.View(x, u.rank), make([]float64, len(x))
	total, lastWorst := lbfgs.Outcome{}, math.Inf(1)
	for total.Iterations < maxIterations && !total.Converged {
		precondition, err := u.preconditioner(ctx, s.Seed)
		if err != nil {
			return total, err
		}
		round, err := lbfgs.Minimize(lbfgs.Problem{
			Evaluate:      func(x, gradient []float64) (float64, error) { return u.evaluate(x, gradient), ctx.Err() },
			Precondition:  precondition,
			Settled:       func(_, fall float64) bool { return fall < 1e-7 },
			MaxIterations: min(roundIterations, maxIterations-total.Iterations),
		}, x)
		if err != nil {
			return total, err
		}
		worst := 0.0
		for e, t := range u.tethers {
			excess := u.excess(t, y)
			u.tethers[e].tension, worst = max(0, t.tension+u.penalty*excess), max(worst, excess/2)
		}
		value := -spread(scratch, y)
		steady := math.Abs(value-total.Value) < unfoldTolerance/10*-value
		total = lbfgs.Outcome{Value: value, Iterations: total.Iterations + max(1, round.Iterations), Converged: steady && worst < unfoldTolerance}
		if worst > unfoldTolerance && worst > lastWorst/2 {
			u.penalty *= 2
		}
		lastWorst = worst
		s.Progress(float64(total.Iterations) / float64(maxIterations))
	}
	return total, nil
}
