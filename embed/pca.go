package embed

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/eigen"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

const (
	// eigenTolerance bounds the residual of an eigenvector, as a share of its
	// eigenvalue.
	eigenTolerance = 1e-8
	// roughTolerance is enough for a place to start from.
	roughTolerance  = 1e-4
	eigenIterations = 500
	// blockRows is how many points are centred and multiplied at a time.
	blockRows = 96
)

// PCA is principal component analysis (Pearson 1901): the projection on the
// axes of most variance. Its cost is the share of the variance that is lost.
//
// Points on a sphere are taken at their Cartesian places, and any others as
// Euclidean. A space without coordinates goes to [MDS], which gives the same
// answer for Euclidean distances, and its own cost.
type PCA struct {
	Settings
	// MaxIterations bounds the steps of the eigensolver; 0 means 500. Each step
	// costs rows × columns × Dim at most. With 2 or 3, the axes that stand out
	// from the noise are already close, and the rest orthonormal but arbitrary.
	MaxIterations int
}

// A Projection is a fitted [PCA].
type Projection struct {
	// Mean is the centre of the points.
	Mean []float64
	// Axes are orthonormal, in order of falling variance. There are Dim of them,
	// or as many as the points have columns if that is fewer.
	Axes [][]float64
	// Variances has the sample variance along each axis.
	Variances []float64
	// TotalVariance is the sum of the sample variances of all columns.
	TotalVariance float64

	iterations int
	converged  bool
}

// Embed implements [Method].
func (m PCA) Embed(ctx context.Context, space metric.Space) (*Result, error) {
	s, err := m.check(space)
	if err != nil {
		return nil, err
	}
	return s.finish(m.fit(ctx, s, space))
}

// Fit finds the axes of points.
func (m PCA) Fit(ctx context.Context, points *metric.Points) (*Projection, error) {
	s, err := m.check(points)
	if err != nil {
		return nil, err
	}
	return m.findAxes(ctx, s, coordinates(points.Cartesian()))
}

func (m PCA) check(space metric.Space) (Settings, error) {
	s, err := m.Resolve(space)
	return s, cmp.Or(err, limit.NotNegative("MaxIterations", m.MaxIterations))
}

func (m PCA) fit(ctx context.Context, s Settings, space metric.Space) (layout, error) {
	if points, ok := space.(*metric.Points); ok {
		return m.flatten(ctx, s, coordinates(points.Cartesian()))
	}
	return MDS{}.fit(ctx, s, wholeSpace(space))
}

// flatten projects the rows of x on their own axes.
func (m PCA) flatten(ctx context.Context, s Settings, x dense.Matrix) (layout, error) {
	search := s.during(0, 0.8)
	search.Dim = min(s.Dim, x.Rows) // they span no more
	p, err := m.findAxes(ctx, search, x)
	if err != nil {
		return layout{}, err
	}
	r := Result{Cost: 1 - p.Retained(), Iterations: p.iterations, Converged: p.converged, Eigenvalues: make([]float64, s.Dim)}
	copy(r.Eigenvalues, p.Variances)
	y, err := p.project(ctx, s.Workers, x, s.Dim)
	return layout{r, y}, err
}

func (m PCA) findAxes(ctx context.Context, s Settings, x dense.Matrix) (*Projection, error) {
	k, steps := min(s.Dim, x.Cols), cmp.Or(m.MaxIterations, eigenIterations)
	if err := s.reserve(min(x.Cols, 4*k), x.Cols, "lower Dim"); err != nil {
		return nil, err
	}
	// Forming the matrix costs as much as multiplying by columns/4 vectors, and
	// a narrow block is padded to 8. About 12 steps are usual.
	form := x.Cols < min(x.Rows, 4*max(k, 8)*min(steps, 12)) && s.reserve(lanes*x.Cols, x.Cols, "") == nil
	c, err := newScatter(ctx, s.Workers, x, form)
	if err != nil {
		return nil, err
	}
	s.Progress(0.5)
	pairs, err := eigen.Solve(ctx, eigen.Problem{N: x.Cols, K: k, Apply: c.multiplier(ctx), Tolerance: eigenTolerance, MaxIterations: steps, Seed: s.Seed, Workers: s.Workers})
	if err != nil {
		return nil, err
	}
	freedom := float64(max(1, x.Rows-1))
	p := &Projection{Mean: c.mean, TotalVariance: c.trace / freedom, iterations: pairs.Iterations, converged: pairs.Converged}
	for i, value := range pairs.Values {
		p.Axes = append(p.Axes, slices.Clip(pairs.Vectors.Row(i)))
		p.Variances = append(p.Variances, max(0, value/freedom))
	}
	s.Progress(1)
	return p, nil
}

// Retained returns the share of the variance that lies along the axes. It is 1
// if there is no variance.
func (p *Projection) Retained() float64 {
	if p == nil || p.TotalVariance == 0 {
		return 1
	}
	return min(1, floats.Sum(p.Variances)/p.TotalVariance)
}

// Project returns the coordinates along the axes of any points with the same
// columns as those fitted. It runs on the calling goroutine.
func (p *Projection) Project(ctx context.Context, points *metric.Points) (*metric.Points, error) {
	if err := metric.Check(points); err != nil {
		return nil, err
	}
	if p == nil || len(p.Axes) == 0 {
		return nil, fmt.Errorf("%w: the projection has no axes; get one from PCA.Fit", metric.ErrOption)
	}
	points = points.Cartesian()
	for _, v := range append([][]float64{p.Mean}, p.Axes...) {
		if len(v) != points.Dim() {
			return nil, fmt.Errorf("%w: the points have %d columns and the projection takes %d", metric.ErrShape, points.Dim(), len(v))
		}
	}
	y, err := p.project(ctx, 1, coordinates(points), len(p.Axes))
	if err != nil {
		return nil, err
	}
	return metric.NewFlat(y.Data, y.Cols)
}

func (p *Projection) project(ctx context.Context, workers int, x dense.Matrix, dim int) (dense.Matrix, error) {
	y, axes := dense.New(x.Rows, dim), dense.View(slices.Concat(p.Axes...), x.Cols).Transpose()
	blocks := newCentredBlocks(x, p.Mean, workers)
	return y, parallel.For(ctx, workers, x.Rows, blockRows, func(worker, lo, hi int) {
		dense.AddProduct(y.Slice(lo, hi).Columns(0, axes.Cols), blocks.get(worker, lo, hi), axes)
	})
}
