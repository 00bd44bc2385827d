package segment

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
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

func TestIndexMatchesScan(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 600 {
		dim, n := 1+rng.IntN(7), 1+rng.IntN(1+rng.IntN(150))
		offset, onGrid, spanned := 5e6*float64(rng.IntN(2)), rng.IntN(3) == 0, 1+rng.IntN(dim)
		draw := func(p, from []float64, dims int, step float64) {
			copy(p, from)
			for k := range dims {
				if p[k] += step * rng.NormFloat64(); onGrid {
					p[k] = math.Round(p[k])
				}
			}
		}
		vertices, segments, q := slices.Repeat([]float64{offset}, (n+1)*dim), make([][2]int32, n), make([]float64, dim)
		for i := range int32(n) {
			draw(vertices[int(i+1)*dim:][:dim], vertices[int(i)*dim:], spanned, 1)
			if segments[i] = [2]int32{i, i + 1}; rng.IntN(10) == 0 {
				segments[i][rng.IntN(2)] = rng.Int32N(i + 1)
			}
		}
		index := NewIndex(dim, vertices, segments)
		for range 20 {
			draw(q, vertices[rng.IntN(n)*dim:], dim, math.Pow(10, float64(rng.IntN(8)-4)))
			s, at, got := index.Nearest(q)
			want, radius := math.Inf(1), 1.37*got+0.0123
			var within []int32
			for i, ends := range segments {
				_, squared := naive(dim, vertices, ends, q)
				if want = min(want, squared); squared <= radius {
					within = append(within, int32(i))
				}
			}
			wantAt, own := naive(dim, vertices, segments[s], q)
			if !(math.Abs(got-want)+math.Abs(own-want) <= 1e-10*want+1e-25 && math.Abs(at-wantAt) < 1e-8) {
				t.Fatalf("got segment %d at %v, %v away; want %v and %v", s, at, got, wantAt, want)
			}
			if got := slices.Sorted(slices.Values(index.AppendWithin(nil, q, radius))); !slices.Equal(got, within) {
				t.Fatalf("within %v are %v, want %v", radius, got, within)
			}
		}
		if testing.AllocsPerRun(1, func() { index.Nearest(q) }) > 0 {
			t.Fatal("a query allocates")
		}
	}
}

func TestEmptyIndex(t *testing.T) {
	index, q := NewIndex(2, nil, nil), []float64{0, 0}
	if s, _, squared := index.Nearest(q); s != -1 || !math.IsInf(squared, 1) || index.AppendWithin(nil, q, 1) != nil {
		t.Errorf("got segment %d, %v away", s, squared)
	}
}

// curves returns n segments of length 1, on wandering curves that span up to
// three dimensions, and queries about three lengths from them.
func curves(dim, n, queries int) (vertices []float64, segments [][2]int32, points []float64) {
	const perCurve = 50
	rng, span := rand.New(rand.NewPCG(1, 1)), min(dim, 3)
	side := perCurve * math.Pow(float64(n)/perCurve, 1/float64(span))
	at, heading := make([]float64, dim), make([]float64, span)
	for v := int32(0); len(segments) < n; v++ {
		for k := range span {
			if heading[k] += 0.1 * rng.NormFloat64(); v%perCurve == 0 {
				at[k], heading[k] = side*rng.Float64(), rng.NormFloat64()
			}
		}
		normalise(heading)
		for k := range span {
			at[k] += heading[k]
		}
		if vertices = append(vertices, at...); v%perCurve > 0 {
			segments = append(segments, [2]int32{v - 1, v})
		}
	}
	for range queries {
		for _, c := range vertices[rng.IntN(n)*dim:][:dim] {
			points = append(points, c+3*rng.NormFloat64()/math.Sqrt(float64(dim-1)))
		}
	}
	return vertices, segments, points
}

func BenchmarkIndex(b *testing.B) {
	const queries = 1 << 15
	for _, dim := range []int{2, 3, 64} {
		for _, n := range []int{500, 5000, 50_000} {
			vertices, segments, points := curves(dim, n, queries)
			index := NewIndex(dim, vertices, segments)
			b.Run(fmt.Sprintf("Nearest/%dD/%d", dim, n), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					index.Nearest(points[i%queries*dim:])
				}
			})
			b.Run(fmt.Sprintf("New/%dD/%d", dim, n), func(b *testing.B) {
				for b.Loop() {
					NewIndex(dim, vertices, segments)
				}
			})
		}
	}
}
