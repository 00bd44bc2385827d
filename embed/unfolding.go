package embed

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/eigen"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/lbfgs"
	"github.com/skeleton/skeleton/neighbors"
)

const (
	// unfoldTolerance is how much too long an edge may end, as a share of the
	// typical edge, and how much the variance may still change, as a share of it.
	unfoldTolerance = 2e-3
	// roundIterations bounds the steps between updates of the multipliers.
	roundIterations = 100
)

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
	u.tethers = make([]tether, 0, g.NumEdges())
	for e := range g.Edges() {
		u.tethers = append(u.tethers, tether{from: int32(e.From), to: int32(e.To), squared: e.Length * e.Length, scale: 1 / (u.typical * max(e.Length, u.typical/4))})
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
		for axis := 0; axis < u.rank && ctx.Err() == nil; axis++ {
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
		if err = cmp.Or(err, ctx.Err()); err != nil {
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
