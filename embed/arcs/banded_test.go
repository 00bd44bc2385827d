package arcs

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestBandedSolveMatchesDense(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := 1; n < 12; n++ {
		m, dense, rows := make(banded, n), mat.NewSymDense(n, nil), make([]float64, 3*n)
		for i := range m {
			m[i] = [3]float64{5 + random.Float64(), random.Float64() - 0.5, random.Float64()}
			for p := range min(3, n-i) {
				dense.SetSym(i, i+p, m[i][p])
			}
		}
		for i := range rows {
			rows[i] = random.NormFloat64()
		}
		var want mat.Dense
		if err := want.Solve(dense, mat.NewDense(n, 3, slices.Clone(rows))); err != nil {
			t.Fatal(err)
		}
		if m.solve(rows, 3); !mat.EqualApprox(mat.NewDense(n, 3, rows), &want, 1e-12) {
			t.Errorf("n = %d: got %v, want %v", n, rows, want.RawMatrix().Data)
		}
	}
}
