package reeb

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/internal/oracle"
)

func TestNewEqualsLevelSets(t *testing.T) {
	for seed := range uint64(4000) {
		random := rand.New(rand.NewPCG(seed, 1))
		size := 24
		if seed%50 == 0 { // enough for wide links, hubs and the radix sort
			size = []int{120, 120, 120, 400}[seed/50%4]
		}
		c, height := oracle.RandomComplex(random, size)
		checkAgainstLevelSets(t, c, height, 1+random.IntN(4))
		if t.Failed() {
			t.Fatalf("seed %d", seed)
		}
	}
}

func checkAgainstLevelSets(t *testing.T, c *complex.Complex, height []float64, slabs int) {
	t.Helper()
	g, err := new(config).sweepSlabs(t.Context(), c, height, slabs)
	if err != nil {
		t.Fatal(err)
	}
	if err := g.Validate(); err != nil {
		t.Fatal(err)
	}
	var want []Edge
	for _, e := range oracle.ReebEdges(c, height) {
		want = append(want, Edge{e[0], e[1]})
	}
	if !slices.Equal(g.Edges, want) {
		t.Errorf("%d slabs: edges = %v, want %v", slabs, g.Edges, want)
	}
}
