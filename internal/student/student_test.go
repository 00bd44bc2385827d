package student

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestForcesMatchTheirFormulas(t *testing.T) {
	for dim := 1; dim <= 7; dim++ {
		if dim <= 3 {
			checkForces[Narrow](t, dim)
		}
		checkForces[Wide](t, dim)
	}
}

func checkForces[P Place](t *testing.T, dim int) {
	random := rand.New(rand.NewPCG(1, uint64(dim)))
	for n := 1; n < 36; n++ {
		places, pulls := make([]P, n), make([]Pull, n)
		last := len(places[0]) - 1
		for i := range places {
			for axis := range dim {
				places[i][axis] = float32(random.NormFloat64())
			}
			places[i][last], pulls[i] = random.Float32(), Pull{random.Int32N(int32(n)), random.Float32()}
		}
		similarity := func(a, b P) float64 {
			sum := 1.0
			for axis := range dim {
				sum += math.Pow(float64(a[axis]-b[axis]), 2)
			}
			return 1 / sum
		}
		quick, portable := make([]P, n), make([]P, n)
		Repel(quick, places, places, dim)
		repel(portable, places, places)
		for i, own := range places {
			var push, pull [len(Wide{})]float64
			for j, source := range places {
				w, other := similarity(own, source), places[pulls[j].Row]
				push[last] += float64(source[last]) * w
				for axis := range dim {
					push[axis] += float64(source[last]*(own[axis]-source[axis])) * w * w
					pull[axis] += float64(pulls[j].Chance*(own[axis]-other[axis])) * similarity(own, other)
				}
			}
			for which, got := range []P{quick[i], portable[i], Attract(places, i, pulls), attract(places, i, pulls)} {
				want := [...][len(push)]float64{push, pull}[which/2]
				for axis := range last + 1 {
					if !(math.Abs(float64(got[axis])-want[axis]) < 1e-5) {
						t.Fatalf("loop %d on %d places in %d-D gives %v, want %v", which, n, dim, got, want)
					}
				}
			}
		}
	}
}
