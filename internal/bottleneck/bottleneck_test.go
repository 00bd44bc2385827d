package bottleneck

import (
	"math/rand/v2"
	"testing"
)

func TestForestEqualsWidestPaths(t *testing.T) {
	const n, heaviest = 12, 20
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		var (
			f      Forest
			widest [n][n]int32
		)
		for u := range n {
			f.Add()
			for v := range n {
				widest[u][v] = None
			}
			widest[u][u] = heaviest
		}
		for range 30 {
			u, v, weight := random.Int32N(n), random.Int32N(n), random.Int32N(heaviest)
			if got, want := f.Link(u, v, weight, 0), min(weight, widest[u][v]); got != want {
				t.Fatalf("seed %d: Link dropped %d, want %d", seed, got, want)
			}
			old := widest
			for a := range int32(n) {
				for b := range int32(n) {
					widest[a][b] = max(old[a][b], min(old[a][u], weight, old[v][b]), min(old[a][v], weight, old[u][b]))
					if least := random.Int32N(heaviest); (f.Find(a, least) == f.Find(b, least)) != (widest[a][b] >= least) {
						t.Fatalf("seed %d: Find at %d is wrong for a widest path of %d", seed, least, widest[a][b])
					}
				}
			}
		}
	}
}
