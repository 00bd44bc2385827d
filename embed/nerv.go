package embed

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/affinity"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/lbfgs"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

const (
	retrievalLandmarks = 2000
	// The perplexity falls by stageFactor after at most stageIterations steps.
	stageFactor     = 2
	stageIterations = 15
	// retrievalTolerance is the share of the cost that a step must remove.
	retrievalTolerance = 1e-4
)

// NeRV is the neighbour retrieval visualiser (Venna et al. 2010). Each row has a
// Gaussian neighbourhood p in the input, and one q of the same width in the output.
// The cost is the mean of λ KL(p, q) + (1-λ) KL(q, p): the first term grows with
// tears, and the second with false neighbours. The neighbourhoods start wide, and
// narrow in stages.
type NeRV struct {
	Settings
	// Lambda, up to 1, is λ; 0 means 0.1.
	Lambda float64
	// Perplexity, at least 1, is the effective number of rows in p; 0 means 20. It
	// is cut to a third of the rows.
	Perplexity float64
	// MaxIterations bounds the steps at the final width; 0 means 500.
	MaxIterations int
	// Landmarks is how many rows, drawn at random, the method is run on; 0 means
	// 2,000. The others are interpolated.
	Landmarks int
	// Geodesic, if set, measures distances along that graph.
	Geodesic *Neighborhood
}

// SNE is stochastic neighbour embedding (Hinton and Roweis 2002), in the form of
// [NeRV] with λ = 1. The fields are those of NeRV.
type SNE struct {
	Settings
	Perplexity               float64
	MaxIterations, Landmarks int
	Geodesic                 *Neighborhood
}

// Embed implements [Method].
func (m SNE) Embed(ctx context.Context, space metric.Space) (*Result, error) {
	return NeRV{m.Settings, 1, m.Perplexity, m.MaxIterations, m.Landmarks, m.Geodesic}.Embed(ctx, space)
}

// Embed implements [Method].
func (m NeRV) Embed(ctx context.Context, space metric.Space) (*Result, error) {
	s, err := m.Resolve(space)
	err = cmp.Or(err, checkLambda(m.Lambda), checkPerplexity(m.Perplexity), limit.NotNegative("MaxIterations", m.MaxIterations), limit.NotNegative("Landmarks", m.Landmarks))
	if err != nil {
		return nil, err
	}
	return s.finish(m.Geodesic.embed(ctx, s, space, func(ctx context.Context, s Settings, p part) (layout, error) {
		return bySample(ctx, s, p, cmp.Or(m.Landmarks, defaultSample(p, retrievalLandmarks)), m.fit)
	}))
}

func (m NeRV) fit(ctx context.Context, s Settings, table dense.Matrix) (layout, error) {
	n := table.Rows
	y, err := everyRow(table).start(ctx, s)
	if err != nil || n < 3 {
		return layout{Result{Converged: true}, y}, err
	}
	final := fitPerplexity(cmp.Or(m.Perplexity, 20), n)
	stages := int(math.Log(fitPerplexity(math.Inf(1), n)/final) / math.Log(stageFactor))
	ret, r := newRetrieval(ctx, table, cmp.Or(m.Lambda, 0.1), s.Workers), Result{}
	for stage := stages; stage >= 0; stage-- {
		if err := ret.focus(ctx, final*math.Pow(stageFactor, float64(stage))); err != nil {
			return layout{}, err
		}
		problem := lbfgs.Problem{
			Evaluate: func(x, gradient []float64) (float64, error) {
				return ret.evaluate(ctx, dense.View(x, s.Dim), gradient)
			},
			Precondition:  scaleRows(ret.stiffness(ctx), s.Dim),
			Settled:       func(value, fall float64) bool { return fall <= retrievalTolerance*value+1e-12 },
			MaxIterations: stageIterations,
		}
		if stage == 0 {
			problem.MaxIterations, problem.Progress = cmp.Or(m.MaxIterations, 500), s.during(0.3, 1).Progress
		}
		outcome, err := lbfgs.Minimize(problem, y.Data)
		if err != nil {
			return layout{}, err
		}
		r = Result{Cost: max(0, outcome.Value), Iterations: r.Iterations + outcome.Iterations, Converged: outcome.Converged}
		s.Progress(0.3 * float64(stages-stage+1) / float64(stages+1))
	}
	return layout{r, y}, nil
}

// A retrieval is the cost of NeRV. In each row of its tables the last entry
// takes the place of the row's own, so that the others lie together.
type retrieval struct {
	squared, chances dense.Matrix // in the input
	beta, offset     []float64    // log p is offset - beta·squared
	lambda           float64
	workers          int
	drawn            dense.Matrix // q, for each worker
	forces           forces
}

// newRetrieval overwrites table. It stops short if ctx is done.
func newRetrieval(ctx context.Context, table dense.Matrix, lambda float64, workers int) *retrieval {
	n := table.Rows
	for i := 0; i < n && ctx.Err() == nil; i++ {
		row := table.Row(i)
		row[i] = row[n-1]
		floats.Mul(row, row)
	}
	return &retrieval{
		squared: table.Columns(0, n-1), chances: dense.New(n, n-1), drawn: dense.New(workers, n-1),
		beta: make([]float64, n), offset: make([]float64, n), lambda: lambda, workers: workers,
	}
}

// focus sets the widths for a perplexity.
func (r *retrieval) focus(ctx context.Context, perplexity float64) error {
	return parallel.For(ctx, r.workers, len(r.beta), 16, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			r.beta[i], r.offset[i] = affinity.Fit(r.chances.Row(i), r.squared.Row(i), perplexity, r.beta[i])
		}
	})
}

// stiffness returns the curvature of the pull on each row. It stops short if ctx is done.
func (r *retrieval) stiffness(ctx context.Context) []float64 {
	n := len(r.beta)
	stiffness := make([]float64, n)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		pull, p := 2*r.beta[i]/float64(n), r.chances.Row(i)
		kernel.AddScaled(stiffness[:n-1], pull, p)
		if stiffness[i] += pull; i < n-1 {
			stiffness[i] -= pull * p[i]
			stiffness[n-1] += pull * p[i]
		}
	}
	return stiffness
}

func (r *retrieval) evaluate(ctx context.Context, y dense.Matrix, gradient []float64) (float64, error) {
	n := y.Rows
	return r.forces.evaluate(ctx, r.workers, y, gradient, false, func(worker, i int, row []float64) float64 {
		row[i] = row[n-1]
		gap, p, q, beta := row[:n-1], r.chances.Row(i), r.drawn.Row(worker), r.beta[i]
		shift := affinity.Chances(q, gap, beta) - r.offset[i]
		kernel.AddScaled(gap, -1, r.squared.Row(i)) // log(q/p) is now shift - beta·gap
		meanGap := kernel.Dot(q, gap)
		cost := r.lambda*(beta*kernel.Dot(p, gap)-shift) + (1-r.lambda)*(shift-beta*meanGap)
		recall, precision := r.lambda*beta/float64(n), (1-r.lambda)*beta/float64(n)
		for j, g := range gap {
			gap[j] = recall*(p[j]-q[j]) + precision*q[j]*(beta*(g-meanGap))
		}
		row[n-1], row[i] = row[i], 0
		return cost / float64(n)
	})
}
