package embed

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/metric"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func run(t testing.TB, m Method, space metric.Space) *Result {
	t.Helper()
	r, err := m.Embed(t.Context(), space)
	if err != nil {
		t.Fatalf("%T: %v", m, err)
	}
	return r
}

func near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

func gaussian(rows, cols int, seed uint64) dense.Matrix {
	m, random := dense.New(rows, cols), rand.New(rand.NewPCG(seed, 0))
	for i := range m.Data {
		m.Data[i] = random.NormFloat64()
	}
	return m
}

func asPoints(m dense.Matrix) *metric.Points { return must(metric.NewFlat(m.Data, m.Cols)) }

// flat returns n points that span rank of dim dimensions.
func flat(n, rank, dim int) *metric.Points {
	x := dense.New(n, dim)
	dense.AddProduct(x, gaussian(n, rank, 1), gaussian(rank, dim, 2))
	return asPoints(x)
}

// opaque hides the coordinates of a space.
func opaque(space metric.Space) metric.Space {
	return must(metric.NewFunc(space.Len(), space.Distance))
}

// worstError is the largest difference between the distances of two spaces.
func worstError(a, b metric.Space) float64 {
	worst := 0.0
	for i := range a.Len() {
		for j := range i {
			worst = max(worst, math.Abs(a.Distance(i, j)-b.Distance(i, j)))
		}
	}
	return worst
}
