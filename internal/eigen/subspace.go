package eigen

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
)

// blockValues is about how many values of the basis a worker takes at once.
const blockValues = 1 << 15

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
	workers   int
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
	return s.size - old, parallel.For(ctx, s.workers, s.size, 1+blockValues/s.basis.Cols, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			for j := max(i, old); j < s.size; j++ {
				s.projected.Row(i)[j] = kernel.Dot(s.basis.Row(i), s.image.Row(j))
			}
		}
	})
}

// orthonormalize makes v a unit vector orthogonal to the subspace, and reports
// whether anything was left of it. A pass that cancels most of v leaves
// rounding errors in what remains, so it is repeated.
func (s *subspace) orthonormalize(v []float64) bool {
	before := norm(v)
	for range 4 {
		reject(v, s.exclude)
		reject(v, s.basis.Slice(0, s.size))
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

// reject removes from v what lies along some orthonormal rows.
func reject(v []float64, known dense.Matrix) {
	for i := range known.Rows {
		kernel.AddScaled(v, -kernel.Dot(v, known.Row(i)), known.Row(i))
	}
}

// restart shrinks the subspace to the approximate eigenvectors with the given
// values, which the first rows of mix describe.
func (s *subspace) restart(ctx context.Context, values []float64, mix dense.Matrix) error {
	s.size = len(values)
	clear(s.projected.Data)
	for i, value := range values {
		s.projected.Row(i)[i] = value
	}
	return cmp.Or(s.combine(ctx, s.basis.Slice(0, s.size), mix, s.basis), s.combine(ctx, s.image.Slice(0, s.size), mix, s.image))
}

// combine sets each row of dst to the sum of the first rows of src, weighted by
// that row of mix. The two may overlap.
func (s *subspace) combine(ctx context.Context, dst, mix, src dense.Matrix) error {
	width := min(dst.Cols, dense.Padded(1+blockValues/mix.Cols))
	buffers := make([]dense.Matrix, parallel.Workers(s.workers))
	return parallel.For(ctx, len(buffers), dst.Cols, width, func(worker, lo, hi int) {
		if buffers[worker].Data == nil {
			buffers[worker] = dense.New(dst.Rows, width)
		}
		sums := buffers[worker].Columns(0, hi-lo)
		clear(sums.Data)
		dense.AddProduct(sums, mix, src.Slice(0, mix.Cols).Columns(lo, hi))
		for i := range dst.Rows {
			copy(dst.Row(i)[lo:hi], sums.Row(i))
		}
	})
}
