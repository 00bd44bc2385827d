// Package eigen finds a few eigenpairs at the top of the spectrum of a symmetric
// matrix, which may be sparse or never formed.
package eigen

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
)

// roundoff is the least residual that can be asked for, as a share of the norm
// of the matrix.
const roundoff = 1e-13

// A Problem asks for the K largest eigenvalues of a symmetric N by N matrix.
// For the smallest, negate the matrix.
type Problem struct {
	N, K int
	// Apply adds to each row of dst the matrix times that row of src.
	Apply func(dst, src dense.Matrix) error
	// Precondition, if set, multiplies each row by an approximate inverse of the matrix.
	Precondition func(rows dense.Matrix) error
	// Exclude holds orthonormal eigenvectors that are not wanted, as rows.
	Exclude dense.Matrix
	// Tolerance bounds each residual, as a share of its eigenvalue.
	Tolerance float64
	// Norm, if known, is the rough size of the largest magnitude in the spectrum.
	Norm          float64
	MaxIterations int
	Seed          uint64
}

// Pairs are eigenvalues, falling, and their unit eigenvectors, as rows. The
// entry of largest magnitude in each vector is positive.
type Pairs struct {
	Values     []float64
	Vectors    dense.Matrix
	Iterations int
	Converged  bool
}

// Solve runs the block Davidson method with thick restarts, which without a
// preconditioner is block Lanczos. A block finds repeated eigenvalues, as
// symmetric shapes have. There are fewer than K pairs only if N is too small.
func Solve(ctx context.Context, p Problem) (Pairs, error) {
	room := p.N - p.Exclude.Rows
	k := min(p.K, room)
	if k <= 0 {
		return Pairs{Vectors: dense.New(0, p.N), Converged: true}, nil
	}
	capacity := min(room, max(4*k, 24))
	s := subspace{
		basis: dense.New(capacity, p.N), image: dense.New(capacity, p.N),
		projected: dense.New(capacity, capacity), exclude: p.Exclude,
	}
	fresh := dense.New(k, p.N)
	if capacity == room { // a small problem is solved in one step
		fresh = dense.New(room, p.N)
	}
	random := rand.New(rand.NewPCG(p.Seed, 1))
	for i := range fresh.Data {
		fresh.Data[i] = random.Float64() - 0.5
	}
	residuals := dense.New(k, p.N)
	for iteration := 1; ; iteration++ {
		added, err := s.extend(ctx, fresh, p.Apply)
		if err != nil {
			return Pairs{}, err
		}
		values, mix, err := decompose(s.projected, s.size)
		if err != nil {
			return Pairs{}, err
		}
		vectors := combine(mix.Slice(0, k), s.basis)
		clear(residuals.Data)
		dense.AddProduct(residuals, mix.Slice(0, k), s.image.Slice(0, s.size))
		floor := roundoff * max(p.Norm, values[0], -values[s.size-1])
		open := 0
		for i := range k {
			r := residuals.Row(i)
			kernel.AddScaled(r, -values[i], vectors.Row(i))
			if norm(r) > max(floor, p.Tolerance*math.Abs(values[i])) {
				copy(residuals.Row(open), r)
				open++
			}
		}
		converged := open == 0 || s.size == room
		if converged || added == 0 || iteration >= p.MaxIterations {
			for i := range k {
				Orient(vectors.Row(i))
			}
			return Pairs{values[:k], vectors, iteration, converged}, nil
		}
		fresh = residuals.Slice(0, open)
		if p.Precondition != nil {
			if err := p.Precondition(fresh); err != nil {
				return Pairs{}, err
			}
		}
		if s.size+open > capacity {
			s.restart(values, mix.Slice(0, capacity/2))
		}
	}
}

// Orient negates v if its entry of largest magnitude is negative.
func Orient(v []float64) {
	if -floats.Min(v) > floats.Max(v) {
		floats.Scale(-1, v)
	}
}

// norm is the length of v, safe from overflow and underflow.
func norm(v []float64) float64 {
	if squared := kernel.Dot(v, v); squared > 1e-280 && squared < 1e280 {
		return math.Sqrt(squared)
	}
	return floats.Norm(v, 2)
}

// A subspace is where eigenvectors are sought.
type subspace struct {
	basis     dense.Matrix // orthonormal rows
	image     dense.Matrix // the matrix times each of them
	projected dense.Matrix // the matrix in that basis; upper triangle only
	exclude   dense.Matrix
	size      int
}

// extend adds what is new in the rows of fresh, and returns how many it took.
func (s *subspace) extend(ctx context.Context, fresh dense.Matrix, apply func(dst, src dense.Matrix) error) (int, error) {
	old := s.size
	for i := range fresh.Rows {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		v := s.basis.Row(s.size)
		copy(v, fresh.Row(i))
		if s.orthonormalize(v) {
			s.size++
		}
	}
	image := s.image.Slice(old, s.size)
	clear(image.Data)
	if err := apply(image, s.basis.Slice(old, s.size)); err != nil {
		return 0, err
	}
	for j := old; j < s.size; j++ {
		for i := range j + 1 {
			s.projected.Row(i)[j] = kernel.Dot(s.basis.Row(i), s.image.Row(j))
		}
	}
	return s.size - old, nil
}

// orthonormalize makes v a unit vector orthogonal to the subspace, and reports
// whether anything was left of it. A pass that cancels most of v leaves
// rounding errors in what remains, so it is repeated.
func (s *subspace) orthonormalize(v []float64) bool {
	before := norm(v)
	for range 4 {
		for _, known := range []dense.Matrix{s.exclude, s.basis.Slice(0, s.size)} {
			for i := range known.Rows {
				kernel.AddScaled(v, -kernel.Dot(v, known.Row(i)), known.Row(i))
			}
		}
		after := norm(v)
		if !(after > 1e-300) {
			return false
		}
		floats.Scale(1/after, v)
		if after > before/2 {
			return true
		}
		before = 1
	}
	return false
}

// restart shrinks the subspace to the approximate eigenvectors that mix describes.
func (s *subspace) restart(values []float64, mix dense.Matrix) {
	copy(s.basis.Data, combine(mix, s.basis).Data)
	copy(s.image.Data, combine(mix, s.image).Data)
	s.size = mix.Rows
	clear(s.projected.Data)
	for i := range s.size {
		s.projected.Row(i)[i] = values[i]
	}
}

// combine returns the sums of the first rows, weighted by each row of mix.
func combine(mix, rows dense.Matrix) dense.Matrix {
	sums := dense.New(mix.Rows, rows.Cols)
	dense.AddProduct(sums, mix, rows.Slice(0, mix.Cols))
	return sums
}

// decompose returns every eigenpair of the leading n by n block of upper.
func decompose(upper dense.Matrix, n int) ([]float64, dense.Matrix, error) {
	negated := mat.NewSymDense(n, nil) // gonum's eigenvalues rise
	for i := range n {
		for j := i; j < n; j++ {
			negated.SetSym(i, j, -upper.Row(i)[j])
		}
	}
	var factors mat.EigenSym
	if !factors.Factorize(negated, true) {
		return nil, dense.Matrix{}, errors.New("the eigenvalues did not settle; rescale the input")
	}
	values := factors.Values(nil)
	floats.Scale(-1, values)
	var columns mat.Dense
	factors.VectorsTo(&columns)
	return values, dense.View(columns.RawMatrix().Data, n).Transpose(), nil
}
