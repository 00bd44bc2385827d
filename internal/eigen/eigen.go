// Package eigen finds a few eigenpairs at the top of the spectrum of a symmetric
// matrix, which may be sparse or never formed.
package eigen

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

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
	// Tolerance bounds each residual as a share of its eigenvalue, or else the
	// preconditioned residual, which estimates the error of the vector.
	Tolerance float64
	// Norm, if known, is the rough size of the largest magnitude in the spectrum.
	Norm          float64
	MaxIterations int
	Seed          uint64
	Workers       int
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
		projected: dense.New(capacity, capacity), exclude: p.Exclude, workers: p.Workers,
	}
	fresh := dense.New(k, p.N)
	if capacity == room { // a small problem is solved in one step
		fresh = dense.New(room, p.N)
	}
	random := rand.New(rand.NewPCG(p.Seed, 1))
	for i := range fresh.Data {
		fresh.Data[i] = random.Float64() - 0.5
	}
	vectors, residuals := dense.New(k, p.N), dense.New(k, p.N)
	for iteration := 1; ; iteration++ {
		added, err := s.extend(ctx, fresh, p.Apply)
		if err != nil {
			return Pairs{}, err
		}
		values, mix, err := decompose(ctx, s.projected, s.size)
		if err != nil {
			return Pairs{}, err
		}
		if err := cmp.Or(s.combine(ctx, vectors, mix, s.basis), s.combine(ctx, residuals, mix, s.image)); err != nil {
			return Pairs{}, err
		}
		for i := range k {
			kernel.AddScaled(residuals.Row(i), -values[i], vectors.Row(i))
		}
		if fresh, err = p.corrections(residuals, values); err != nil {
			return Pairs{}, err
		}
		converged := fresh.Rows == 0 || s.size == room
		if converged || added == 0 || iteration >= p.MaxIterations {
			for i := range k {
				Orient(vectors.Row(i))
			}
			return Pairs{values[:k], vectors, iteration, converged}, nil
		}
		if s.size+fresh.Rows > capacity {
			if err := s.restart(ctx, values[:capacity/2], mix); err != nil {
				return Pairs{}, err
			}
		}
	}
}

// corrections returns a direction to search in for each pair that has not
// converged. It overwrites the residuals.
func (p Problem) corrections(residuals dense.Matrix, values []float64) (dense.Matrix, error) {
	floor := roundoff * max(p.Norm, values[0], -values[len(values)-1])
	open := keepLong(residuals, func(i int) float64 { return max(floor, p.Tolerance*math.Abs(values[i])) })
	if p.Precondition == nil {
		return open, nil
	}
	if err := p.Precondition(open); err != nil {
		return open, err
	}
	for i := range open.Rows {
		reject(open.Row(i), p.Exclude)
	}
	return keepLong(open, func(int) float64 { return p.Tolerance }), nil
}

// keepLong moves the rows that are longer than their bounds to the front, and returns them.
func keepLong(rows dense.Matrix, bound func(i int) float64) dense.Matrix {
	kept := 0
	for i := range rows.Rows {
		if norm(rows.Row(i)) > bound(i) {
			copy(rows.Row(kept), rows.Row(i))
			kept++
		}
	}
	return rows.Slice(0, kept)
}

// Orient negates v if its entry of largest magnitude is negative.
func Orient(v []float64) {
	if -floats.Min(v) > floats.Max(v) {
		floats.Scale(-1, v)
	}
}
