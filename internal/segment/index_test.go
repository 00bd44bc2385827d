package segment

import (
	"math"
	"math/rand/v2"
	"testing"
)

func naive(dim int, vertices []float64, s [2]int32, q []float64) (t, squared float64) {
	a, b := vertices[int(s[0])*dim:], vertices[int(s[1])*dim:]
	along, length := 0.0, 0.0
	for k := range dim {
		along += (q[k] - a[k]) * (b[k] - a[k])
		length += (b[k] - a[k]) * (b[k] - a[k])
	}
	if length > 0 {
		t = min(max(along/length, 0), 1)
	}
	for k := range dim {
		squared += math.Pow(q[k]-a[k]-t*(b[k]-a[k]), 2)
	}
	return t, squared
}

func TestNearestMatchesScan(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		dim, n := 1+rng.IntN(6), 1+rng.IntN(100)
		vertices, segments, q := make([]float64, n*dim), make([][2]int32, n), make([]float64, dim)
		for i := range vertices {
			vertices[i] = 5e6 + rng.Float64()
		}
		for i := range segments {
			segments[i] = [2]int32{rng.Int32N(int32(n)), rng.Int32N(int32(n))}
		}
		index := NewIndex(dim, vertices, segments)
		for range 20 {
			for k := range q {
				q[k] = 5e6 + rng.NormFloat64()
			}
			want := math.Inf(1)
			for _, s := range segments {
				_, squared := naive(dim, vertices, s, q)
				want = min(want, squared)
			}
			s, at, got := index.Nearest(q)
			if wantAt, own := naive(dim, vertices, segments[s], q); math.Abs(got-want)+math.Abs(own-want)+math.Abs(at-wantAt) > 1e-12 {
				t.Fatalf("got segment %d at %v, %v away; want %v away", s, at, got, want)
			}
		}
	}
}
