package embed

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/eigen"
	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

const (
	// laplacianTolerance is about the error left in a unit eigenvector.
	laplacianTolerance = 1e-5
	// faintest is the least weight of an edge, which keeps the graph connected.
	faintest = 1e-8
)

// Eigenmaps is Laplacian eigenmaps (Belkin and Niyogi 2003). Its axes are the
// solutions of Ly = λDy with the least λ over 0, for a graph with Laplacian L and
// degrees D, scaled so that yᵀDy is 1. Its cost is the sum of those eigenvalues.
// On a long shape the first few axes all run along it, so its width collapses.
//
// An edge weighs 1, or ½ if only one end has the other among its K nearest. That
// is scikit-learn's SpectralEmbedding with n_neighbors = K + 1. Each component of
// a disconnected graph is shrunk by its share of the rows.
type Eigenmaps struct {
	Settings
	Neighborhood
	// Width, if set, multiplies each weight by exp(-(length/Width)²), or by 1e-8
	// if that is more.
	Width float64
}

// Embed implements [Method].
func (m Eigenmaps) Embed(ctx context.Context, space metric.Space) (*Result, error) {
	s, err := m.Resolve(space)
	if err = cmp.Or(err, limit.NotNegative("Width", m.Width)); err != nil {
		return nil, err
	}
	if err := s.reserve(space.Len(), max(24, 4*s.Dim), "lower Dim, or use fewer rows"); err != nil {
		return nil, err
	}
	return s.finish(m.Neighborhood.embed(ctx, s, space, m.fit))
}

func (m Eigenmaps) fit(ctx context.Context, s Settings, p part) (layout, error) {
	l := layout{Result{Converged: true, Eigenvalues: make([]float64, s.Dim)}, dense.New(p.len(), s.Dim)}
	if p.len() == 1 {
		return l, nil
	}
	weights, err := m.weights(ctx, s.Workers, p)
	if err != nil {
		return l, err
	}
	pairs, err := lowestModes(ctx, s, p.graph, weights)
	share := float64(p.len()) / float64(p.whole)
	for axis, value := range pairs.Values {
		l.Eigenvalues[axis] = value
		for i, x := range pairs.Vectors.Row(axis) {
			l.y.Row(i)[axis] = x * share
		}
	}
	l.Cost, l.Iterations, l.Converged = floats.Sum(pairs.Values), pairs.Iterations, pairs.Converged
	return l, err
}

// weights returns the weight at each end of each edge, laid out by Graph.Offset.
func (m Eigenmaps) weights(ctx context.Context, workers int, p part) ([]float64, error) {
	g, n := p.graph, p.len()
	grain := parallel.Grain(16 * g.NumEdges() / n)
	// A row lists the ends of its k shortest edges, and ties go to the lower name.
	lastName, lastLength := make([]int32, n), slices.Repeat([]float64{math.Inf(1)}, n)
	if k := cmp.Or(m.K, defaultK); m.Radius == 0 && m.Graph == nil && k < n-1 {
		err := parallel.For(ctx, workers, n, grain, func(_, lo, hi int) {
			best := heap.NewBest(k)
			for i := lo; i < hi; i++ {
				if lengths := g.Lengths(i); len(lengths) > k {
					best.Reset()
					for e, j := range g.Neighbors(i) {
						best.Offer(p.names[j], lengths[e])
					}
					lastName[i], lastLength[i] = best.Rows[0], best.Distances[0]
				}
			}
		})
		if err != nil {
			return nil, err
		}
	}
	omits := func(i, j int, length float64) bool {
		return heap.Before(lastLength[i], lastName[i], length, p.names[j])
	}
	weights := make([]float64, g.Offset(n))
	return weights, parallel.For(ctx, workers, n, grain, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			own, lengths := weights[g.Offset(i):], g.Lengths(i)
			for e, j := range g.Neighbors(i) {
				w, length := 1.0, lengths[e]
				if omits(i, int(j), length) || omits(int(j), i, length) {
					w = 0.5
				}
				if m.Width > 0 {
					w *= max(faintest, math.Exp(-(length/m.Width)*(length/m.Width)))
				}
				own[e] = w
			}
		}
	})
}

// lowestModes solves Ly = λDy on a connected graph, through the symmetric matrix
// D^-½ L D^-½, whose eigenvectors are D^½ y.
func lowestModes(ctx context.Context, s Settings, g *neighbors.Graph, weights []float64) (eigen.Pairs, error) {
	factor, err := eigen.Factorize(ctx, g, weights, s.Seed)
	if err != nil {
		return eigen.Pairs{}, err
	}
	s.Progress(0.2)
	n := g.Len()
	roots, scaled := make([]float64, n), make([]float64, n)
	for i := range roots {
		roots[i] = math.Sqrt(floats.Sum(weights[g.Offset(i):g.Offset(i+1)]))
	}
	constant, left := floats.ScaleTo(make([]float64, n), 1/floats.Norm(roots, 2), roots), 0.8
	pairs, err := eigen.Solve(ctx, eigen.Problem{
		N: n, K: s.Dim, Exclude: dense.View(constant, n),
		Tolerance: laplacianTolerance, Norm: 2, MaxIterations: eigenIterations, Seed: s.Seed, Workers: s.Workers,
		Apply: func(dst, src dense.Matrix) error {
			for v := range src.Rows {
				floats.DivTo(scaled, src.Row(v), roots)
				err := parallel.For(ctx, s.Workers, n, 4096, func(_, lo, hi int) {
					for i := lo; i < hi; i++ {
						own, w, pull := scaled[i], weights[g.Offset(i):], 0.0
						for e, j := range g.Neighbors(i) {
							pull += w[e] * (scaled[j] - own)
						}
						dst.Row(v)[i] = pull / roots[i]
					}
				})
				if err != nil {
					return err
				}
			}
			left *= 0.95 // the number of steps is not known
			s.Progress(1 - left)
			return nil
		},
		Precondition: func(rows dense.Matrix) error {
			return parallel.For(ctx, s.Workers, rows.Rows, 1, func(_, v, _ int) {
				floats.Mul(rows.Row(v), roots)
				factor.Solve(rows.Row(v))
				floats.Mul(rows.Row(v), roots)
			})
		},
	})
	for axis, value := range pairs.Values {
		pairs.Values[axis] = max(0, -value)
		floats.Div(pairs.Vectors.Row(axis), roots)
		eigen.Orient(pairs.Vectors.Row(axis))
	}
	return pairs, err
}
