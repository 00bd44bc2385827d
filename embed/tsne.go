package embed

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/affinity"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

const (
	// For the first earlySteps, attraction is earlyExaggeration times too strong.
	earlySteps        = 250
	earlyExaggeration = 12
	momentum          = 0.8
	longestStep       = 5
	// A run has converged when checkEvery steps lower the cost by less than
	// settledNats: the perplexity that the map implies changes by under 0.2%.
	checkEvery  = 50
	settledNats = 0.002
)

// TSNE is t-distributed stochastic neighbour embedding (van der Maaten and Hinton
// 2008). It keeps neighbours better than any other method here, but the sizes of
// groups and the gaps between them mean little. Its cost is KL(P, Q).
//
// It starts from the principal axes, and takes about n log n time for each step,
// by the Barnes-Hut approximation. That is quickest for a Dim of 3 or less.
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
	if err = cmp.Or(err, checkPerplexity(m.Perplexity), notNegative(field{"MaxIterations", float64(m.MaxIterations)})); err != nil {
		return nil, err
	}
	return withoutCopies(ctx, s, space, func(space metric.Space, _ []int32) (*Result, error) {
		if space.Len() == 1 {
			return s.finish(Result{Converged: true}, dense.New(1, s.Dim))
		}
		p, err := newAttraction(ctx, s.during(0, 0.1), space, fitPerplexity(cmp.Or(m.Perplexity, 30), space.Len()))
		if err != nil {
			return nil, err
		}
		start, err := PCA{Settings: s.during(0.1, 0.12), MaxIterations: 20}.Embed(ctx, space)
		if err != nil {
			return nil, err
		}
		const startSpread = 1e-4
		y := dense.New(space.Len(), s.Dim)
		kernel.AddScaled(y.Data, ratio(startSpread, math.Sqrt(start.Eigenvalues[0])), start.Points.Flat())
		jitter(y, slices.Repeat([]float64{startSpread * startSpread}, s.Dim), 0.01, s.Seed)
		r, err := m.descend(ctx, s.during(0.12, 1), &divergence{p, newCellTree(y.Rows, s.Dim, s.Workers, m.Exact), s.Workers}, y)
		if err != nil {
			return nil, err
		}
		return s.finish(r, y)
	})
}

// descend runs gradient descent with momentum, and a gain on each coordinate that
// grows while its direction holds.
func (m TSNE) descend(ctx context.Context, s Settings, kl *divergence, y dense.Matrix) (Result, error) {
	limit := cmp.Or(m.MaxIterations, 2000)
	early := min(earlySteps, limit/3)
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
		if due := r.Iterations > early && (r.Iterations-early)%checkEvery == 0; due || r.Iterations == limit {
			cost, err := kl.cost(ctx, y, total)
			r.Converged, r.Cost = due && math.Abs(r.Cost-cost) < settledNats, cost
			if err != nil || r.Converged || r.Iterations == limit {
				return r, err
			}
		}
		rate := float64(y.Rows) / exaggeration / 4 // the longest that attraction allows
		for at, g := range gradient.Data {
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
		s.Progress(float64(r.Iterations) / float64(limit))
	}
}

// An attraction is the sparse, symmetric matrix P, which sums to 1.
type attraction struct {
	graph   *neighbors.Graph
	chances []float32 // laid out by graph.Offset
}

func newAttraction(ctx context.Context, s Settings, space metric.Space, perplexity float64) (attraction, error) {
	lists, err := neighbors.Nearest(ctx, space, int(3*perplexity), append(s.search(), neighbors.WithApproximation())...)
	if err != nil {
		return attraction{}, err
	}
	n, g := lists.Len(), lists.Graph()
	own := dense.New(n, lists.K)
	err = parallel.For(ctx, s.Workers, n, 64, func(_, lo, hi int) {
		squared := make([]float64, lists.K)
		for i := lo; i < hi; i++ {
			_, distances := lists.Row(i)
			affinity.Fit(own.Row(i), floats.MulTo(squared, distances, distances), perplexity, 0)
		}
	})
	p := attraction{g, make([]float32, g.Offset(n))}
	byRow, met := make([]float32, n), make([]int, n)
	for i := 0; i < n && err == nil; i, err = i+1, ctx.Err() {
		rows, _ := lists.Row(i)
		for e, j := range rows {
			byRow[j] = float32(own.Row(i)[e] / float64(2*n))
		}
		for e, j := range g.Neighbors(i) { // each j meets its neighbours in rising order
			p.chances[g.Offset(i)+e] += byRow[j]
			p.chances[g.Offset(int(j))+met[j]] += byRow[j]
			byRow[j], met[j] = 0, met[j]+1
		}
	}
	return p, err
}

// A divergence is the cost of t-SNE.
type divergence struct {
	attraction
	repulsion *cellTree
	workers   int
}

// gradient fills in the gradient at y, and returns the sum of the similarities
// 1/(1+d²) of all ordered pairs.
func (kl *divergence) gradient(ctx context.Context, y, gradient dense.Matrix, exaggeration float64) (float64, error) {
	total, err := kl.repulsion.repel(ctx, y, gradient)
	if err != nil {
		return 0, err
	}
	floats.Scale(-4/total, gradient.Data)
	return total, parallel.For(ctx, kl.workers, y.Rows, 512, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			kl.attract(gradient.Row(i), 4*exaggeration, y, i)
		}
	})
}

// attract adds to force the pull of its neighbours on row i, times scale.
func (a attraction) attract(force []float64, scale float64, y dense.Matrix, i int) {
	rows, own := a.graph.Neighbors(i), y.Row(i)
	chances := a.chances[a.graph.Offset(i):][:len(rows)]
	if y.Cols == 2 {
		var x0, x1, f0, f1 float64 = own[0], own[1], 0, 0
		for e, j := range rows {
			other := (*[2]float64)(y.Data[2*int(j):])
			d0, d1 := x0-other[0], x1-other[1]
			w := float64(chances[e]) / (1 + d0*d0 + d1*d1)
			f0, f1 = f0+w*d0, f1+w*d1
		}
		force[0], force[1] = force[0]+scale*f0, force[1]+scale*f1
		return
	}
	for e, j := range rows {
		other := y.Row(int(j))
		w := scale * float64(chances[e]) / (1 + kernel.SquaredDistance(own, other))
		for axis, x := range own {
			force[axis] += w * (x - other[axis])
		}
	}
}

// cost returns KL(P, Q), given the sum of the similarities.
func (kl *divergence) cost(ctx context.Context, y dense.Matrix, total float64) (float64, error) {
	var cost [1]float64
	err := new(accumulator).add(ctx, kl.workers, y.Rows, 512, cost[:], func(_, lo, hi int, sum []float64) {
		for i := lo; i < hi; i++ {
			for e, j := range kl.graph.Neighbors(i) {
				if p := float64(kl.chances[kl.graph.Offset(i)+e]); p > 0 && int(j) < i {
					sum[0] += 2 * p * math.Log(p*total*(1+kernel.SquaredDistance(y.Row(i), y.Row(int(j)))))
				}
			}
		}
	})
	return max(0, cost[0]), err
}
