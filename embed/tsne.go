package embed

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

const (
	// For the first earlySteps, attraction is earlyExaggeration times too strong.
	earlySteps        = 250
	earlyExaggeration = 12
	longestStep       = 5
	// A run has converged when checkEvery steps lower the cost by less than
	// settledNats, or by less than settledShare of it.
	checkEvery   = 50
	settledNats  = 0.003
	settledShare = 0.01
)

// TSNE is t-distributed stochastic neighbour embedding (van der Maaten and Hinton
// 2008). It keeps neighbours better than any other method here, but the sizes of
// groups and the gaps between them mean little. Its cost is KL(P, Q).
//
// It starts from the principal axes, and takes about n log n time for each step,
// by the Barnes-Hut approximation. That is quickest for a Dim of 3 or less, and
// past 7 every pair is summed.
type TSNE struct {
	Settings
	// Perplexity, at least 1, is the effective number of neighbours of each row;
	// 0 means 30. It is cut to a third of the rows.
	Perplexity float64
	// MaxIterations bounds the steps; 0 means 2,000. The first 250, or the first
	// third if that is fewer, exaggerate attraction.
	MaxIterations int
	// Exact sums the repulsion of every pair, in quadratic time.
	Exact bool
}

// Embed implements [Method].
func (m TSNE) Embed(ctx context.Context, space metric.Space) (*Result, error) {
	s, err := m.Resolve(space)
	if err = cmp.Or(err, checkPerplexity(m.Perplexity), limit.NotNegative("MaxIterations", m.MaxIterations)); err != nil {
		return nil, err
	}
	return s.finish(withoutCopies(ctx, s, space, func(ctx context.Context, s Settings, p part) (layout, error) {
		points, ok := p.space.(*metric.Points)
		if !ok || points.Len() <= cachedRows {
			return m.fit(ctx, s, p.space)
		}
		// In this order, the rows that attract each other lie together in memory.
		order, err := neighbors.SpatialOrder(ctx, points, s.during(0, 0).search()...)
		if err != nil {
			return layout{}, err
		}
		l, err := m.fit(ctx, s, points.Subset(order))
		if err != nil {
			return l, err
		}
		place := make([]int32, len(order))
		for at, row := range order {
			place[row] = int32(at)
		}
		l.y = pick(l.y, place)
		return l, nil
	}))
}

func (m TSNE) fit(ctx context.Context, s Settings, space metric.Space) (layout, error) {
	n := space.Len()
	y := dense.New(n, s.Dim)
	if n == 1 {
		return layout{Result{Converged: true}, y}, nil
	}
	if err := s.reserve(n, lanes*(s.Dim+1), "lower Dim"); err != nil {
		return layout{}, err
	}
	p, err := newAttraction(ctx, s.during(0, 0.1), space, fitPerplexity(cmp.Or(m.Perplexity, 30), n))
	if err != nil {
		return layout{}, err
	}
	start, err := PCA{MaxIterations: 20}.fit(ctx, s.during(0.1, 0.12), space)
	if err != nil {
		return layout{}, err
	}
	const startSpread = 1e-4
	kernel.AddScaled(y.Data, ratio(startSpread, math.Sqrt(start.Eigenvalues[0])), start.y.Data)
	jitter(y, slices.Repeat([]float64{startSpread * startSpread}, s.Dim), 0.01, s.Seed)
	r, err := m.descend(ctx, s.during(0.12, 1), &divergence{p, newField(n, s.Dim, s.Workers, m.Exact), s.Workers}, y)
	return layout{r, y}, err
}

// descend runs gradient descent with momentum, and a gain on each coordinate that
// grows while its direction holds.
func (m TSNE) descend(ctx context.Context, s Settings, kl *divergence, y dense.Matrix) (Result, error) {
	most := cmp.Or(m.MaxIterations, 2000)
	early := min(earlySteps, most/3)
	gradient, velocity := dense.New(y.Rows, y.Cols), dense.New(y.Rows, y.Cols)
	gains := slices.Repeat([]float64{1}, len(y.Data))
	r := Result{Cost: math.Inf(1)}
	for ; ; r.Iterations++ {
		exaggeration := 1.0
		if r.Iterations < early {
			exaggeration = earlyExaggeration
		}
		total, err := kl.gradient(ctx, y, gradient, exaggeration)
		if err != nil {
			return r, err
		}
		if due := r.Iterations > early && (r.Iterations-early)%checkEvery == 0; due || r.Iterations == most {
			cost, err := kl.cost(ctx, y, total)
			r.Converged, r.Cost = due && math.Abs(r.Cost-cost) < max(settledNats, settledShare*cost), cost
			if err != nil || r.Converged || r.Iterations == most {
				return r, err
			}
		}
		rate, momentum := float64(y.Rows)/exaggeration/4, 0.8 // the most that attraction allows
		if r.Iterations > early+checkEvery {                  // it weakens as the map spreads
			rate, momentum = 3*rate, 0.9
		}
		err = parallel.For(ctx, s.Workers, y.Rows, 2048, func(_, lo, hi int) {
			step(y.Slice(lo, hi), velocity.Slice(lo, hi), gradient.Slice(lo, hi).Data, gains[lo*y.Cols:], rate, momentum)
		})
		if err != nil {
			return r, err
		}
		s.Progress(float64(r.Iterations) / float64(most))
	}
}

// step moves some rows.
func step(y, velocity dense.Matrix, gradient, gains []float64, rate, momentum float64) {
	for at, g := range gradient {
		if g*velocity.Data[at] < 0 {
			gains[at] += 0.2
		} else {
			gains[at] = 0.8*gains[at] + 0.01
		}
		velocity.Data[at] = momentum*velocity.Data[at] - rate*gains[at]*g
	}
	for i := range y.Rows {
		if v := velocity.Row(i); kernel.Dot(v, v) > longestStep*longestStep {
			floats.Scale(longestStep/floats.Norm(v, 2), v)
		}
	}
	kernel.AddScaled(y.Data, 1, velocity.Data)
}
