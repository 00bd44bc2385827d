package eigen

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/metric"
)

// decompose returns every eigenvalue of the leading n by n block of upper,
// falling, and the eigenvectors as rows. Gonum's solver cannot be cancelled, and
// takes seconds on the block that a few hundred eigenvectors need.
func decompose(ctx context.Context, upper dense.Matrix, n int) ([]float64, dense.Matrix, error) {
	a, size := dense.New(n, n), 0.0
	for i := range n {
		size = max(size, floats.Norm(upper.Row(i)[i:n], math.Inf(1)))
	}
	for i := 0; i < n && size > 0; i++ {
		for j := i; j < n; j++ {
			x := upper.Row(i)[j] / size
			a.Row(i)[j], a.Row(j)[i] = x, x
		}
	}
	t := tridiagonalize(ctx, a)
	if err := t.diagonalize(ctx); err != nil {
		return nil, a, err
	}
	order := make([]int, n)
	floats.Scale(-1, t.diagonal)
	floats.ArgsortStable(t.diagonal, order)
	floats.Scale(-size, t.diagonal)
	for i, from := range order {
		copy(a.Row(i), t.basis.Row(from))
	}
	return t.diagonal, a, nil
}

// A tridiagonal is a symmetric matrix with entries of about 1 at most, in a basis
// where it has only a diagonal and the entries beside that.
type tridiagonal struct {
	diagonal []float64
	beside   []float64    // entry i joins rows i and i+1
	basis    dense.Matrix // orthonormal rows
}

// epsilon is the rounding error of a tridiagonal's entries.
const epsilon = 0x1p-53

// tridiagonalize applies Householder reflections to a, which it overwrites. It
// stops short if ctx is done.
func tridiagonalize(ctx context.Context, a dense.Matrix) tridiagonal {
	n := a.Rows
	t, scratch := tridiagonal{make([]float64, n), make([]float64, n), dense.New(n, n)}, make([]float64, n)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		t.diagonal[i], t.basis.Row(i)[i] = a.Row(i)[i], 1
		// The reflection I - vvᵀ, with |v|² = 2, leaves one entry of the row's tail.
		v, w := a.Row(i)[i+1:], scratch[i+1:]
		length := norm(v)
		if length < epsilon*epsilon {
			clear(v)
			continue
		}
		t.beside[i] = -math.Copysign(length, v[0])
		v[0] -= t.beside[i]
		floats.Scale(math.Sqrt2/norm(v), v)
		rest := a.Slice(i+1, n).Columns(i+1, n)
		for j := range w {
			w[j] = kernel.Dot(rest.Row(j), v)
		}
		kernel.AddScaled(w, -kernel.Dot(w, v)/2, v)
		for j := range w {
			kernel.AddScaled(rest.Row(j), -v[j], w)
			kernel.AddScaled(rest.Row(j), -w[j], v)
		}
	}
	for i := n - 2; i >= 0 && ctx.Err() == nil; i-- {
		v := a.Row(i)[i+1:]
		for j := i + 1; j < n; j++ {
			tail := t.basis.Row(j)[i+1:]
			kernel.AddScaled(tail, -kernel.Dot(tail, v), v)
		}
	}
	return t
}

// diagonalize runs the QR algorithm until nothing is left beside the diagonal.
func (t tridiagonal) diagonalize(ctx context.Context) error {
	d := t.diagonal
	joined := func(i int) bool {
		return math.Abs(t.beside[i]) > epsilon*max(epsilon, math.Abs(d[i])+math.Abs(d[i+1]))
	}
	for hi, steps := len(d)-1, 0; hi > 0 && ctx.Err() == nil; {
		lo := hi
		for lo > 0 && joined(lo-1) {
			lo--
		}
		if lo == hi {
			hi--
			continue
		}
		if steps++; steps > 30*len(d) {
			return fmt.Errorf("%w: the eigenvalues did not settle; rescale the input", metric.ErrRange)
		}
		if lo > 0 {
			t.beside[lo-1] = 0
		}
		t.chase(lo, hi)
	}
	return ctx.Err()
}

// chase takes one implicit QR step on rows lo to hi, with Wilkinson's shift. Each
// rotation clears the entry that the one before put outside the band.
func (t tridiagonal) chase(lo, hi int) {
	d, e := t.diagonal, t.beside
	half := (d[hi-1] - d[hi]) / 2
	shift := d[hi] - e[hi-1]*e[hi-1]/(half+math.Copysign(math.Hypot(half, e[hi-1]), half))
	keep, bulge := d[lo]-shift, e[lo]
	for i := lo; i < hi && bulge != 0; i++ {
		length := math.Hypot(keep, bulge)
		cos, sin := keep/length, bulge/length
		if i > lo {
			e[i-1] = length
		}
		turn := sin*(d[i+1]-d[i]) + 2*cos*e[i]
		d[i], d[i+1], e[i] = d[i]+sin*turn, d[i+1]-sin*turn, cos*turn-e[i]
		if keep = e[i]; i+1 < hi {
			bulge, e[i+1] = sin*e[i+1], cos*e[i+1]
		}
		first := t.basis.Row(i)
		second := t.basis.Row(i + 1)[:len(first)]
		for j, x := range first {
			first[j], second[j] = cos*x+sin*second[j], cos*second[j]-sin*x
		}
	}
}
