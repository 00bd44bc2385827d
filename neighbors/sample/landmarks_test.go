package sample

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/metric"
)

func TestLandmarksAreFurthestPoints(t *testing.T) {
	forNetClouds(t, func(random *rand.Rand, p *metric.Points, asFunc metric.Space) {
		m, want, wantRadius := 1+random.IntN(60), []int32{0}, 0.0
		for {
			gaps := make([]float64, p.Len())
			for row := range gaps {
				_, gaps[row] = nearestCentre(p, want, row)
			}
			if wantRadius = slices.Max(gaps); len(want) == m || wantRadius == 0 {
				break
			}
			want = append(want, int32(slices.Index(gaps, wantRadius)))
		}
		for _, space := range []metric.Space{p, asFunc} {
			if rows, radius, err := Landmarks(t.Context(), space, m); !slices.Equal(rows, want) || radius != wantRadius || err != nil {
				t.Errorf("got %v at radius %v, want %v at %v; error %v", rows, radius, want, wantRadius, err)
			}
		}
	})
}

func BenchmarkLandmarks(b *testing.B) {
	p := benchmarkCube(100_000)
	for b.Loop() {
		if _, _, err := Landmarks(b.Context(), p, 2000); err != nil {
			b.Fatal(err)
		}
	}
}
