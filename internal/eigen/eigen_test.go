package eigen

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/neighbors"
)

// The spectra have repeats, zeros and negative values, at any scale.
func TestSolveFindsAKnownSpectrum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, k := rapid.IntRange(1, 90).Draw(t, "n"), rapid.IntRange(1, 9).Draw(t, "k")
		levels, scale := rapid.IntRange(1, 60).Draw(t, "levels"), math.Pow(10, float64(rapid.IntRange(-120, 120).Draw(t, "scale")))
		random, diagonal := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), make([]float64, n)
		for i := range diagonal {
			diagonal[i] = scale * float64(random.IntN(levels)-levels/2)
		}
		pairs, err := Solve(t.Context(), Problem{N: n, K: k, Tolerance: 1e-9, MaxIterations: 500, Apply: func(dst, src dense.Matrix) error {
			for i := range src.Rows {
				floats.MulTo(dst.Row(i), src.Row(i), diagonal)
			}
			return nil
		}})
		if err != nil || !pairs.Converged || len(pairs.Values) != min(n, k) {
			t.Fatalf("got %+v, %v", pairs, err)
		}
		sorted := slices.Sorted(slices.Values(diagonal))
		for i, value := range pairs.Values {
			v := pairs.Vectors.Row(i)
			residual := floats.AddScaledTo(make([]float64, n), floats.MulTo(make([]float64, n), v, diagonal), -value, v)
			if math.Abs(value-sorted[n-1-i]) > 1e-7*scale || floats.Norm(residual, 2) > 1e-7*scale || math.Abs(floats.Norm(v, 2)-1) > 1e-9 {
				t.Fatalf("pair %d has value %v, want %v, and residual %v", i, value, sorted[n-1-i], floats.Norm(residual, 2))
			}
		}
	})
}

// No vertex of a path ever has more than two neighbours, so nothing is sampled.
func TestFactorOfAPathIsExact(t *testing.T) {
	const n = 50
	var edges []neighbors.Edge
	for i := 1; i < n; i++ {
		edges = append(edges, neighbors.Edge{From: i - 1, To: i})
	}
	g, err := neighbors.FromEdges(n, edges)
	if err != nil {
		t.Fatal(err)
	}
	f, err := Factorize(t.Context(), g, slices.Repeat([]float64{4}, g.Offset(n)), 1)
	if err != nil {
		t.Fatal(err)
	}
	voltage := make([]float64, n)
	voltage[0], voltage[n-1] = -1, 1
	f.Solve(voltage)
	for i, v := range voltage {
		if math.Abs(v-voltage[0]-float64(i)/4) > 1e-12 {
			t.Fatalf("a unit current gives voltages %v", voltage)
		}
	}
}

func TestDecomposeMatchesGonum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, grade := rapid.IntRange(1, 40).Draw(t, "n"), rapid.SampledFrom([]float64{1, 0.1, 10, 1e-9}).Draw(t, "grade")
		filled := rapid.SampledFrom([]float64{0, 0.05, 0.3, 1}).Draw(t, "filled")
		random, a := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), mat.NewSymDense(n, nil)
		for i := range n {
			for j := i; j < n; j++ {
				if random.Float64() < filled {
					a.SetSym(i, j, float64(random.IntN(5)-2)*math.Pow(grade, float64(i+j)))
				}
			}
		}
		var factors mat.EigenSym
		values, rows, err := decompose(t.Context(), dense.View(a.RawSymmetric().Data, n), n)
		if err != nil || !factors.Factorize(a, false) {
			t.Fatal(err)
		}
		want, vectors, tolerance := factors.Values(nil), mat.NewDense(n, n, rows.Data), 1e-13*mat.Norm(a, 1)
		slices.Reverse(want)
		var rotated, unit mat.Dense
		rotated.Product(vectors, a, vectors.T())
		rotated.Sub(&rotated, mat.NewDiagDense(n, values))
		unit.Mul(vectors, vectors.T())
		if !(floats.Distance(values, want, math.Inf(1)) <= tolerance && mat.Norm(&rotated, 1) <= tolerance) ||
			!mat.EqualApprox(&unit, mat.NewDiagDense(n, slices.Repeat([]float64{1}, n)), 1e-13) {
			t.Fatalf("values are %v, want %v, with a residual of %v", values, want, mat.Norm(&rotated, 1))
		}
	})
}
