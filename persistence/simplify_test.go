package persistence_test

import (
	"math/rand/v2"
	"testing"

	"github.com/skeleton/skeleton/internal/oracle"
	"github.com/skeleton/skeleton/persistence"
	"github.com/skeleton/skeleton/reeb"
)

func TestSimplifyProperties(t *testing.T) {
	for seed := range uint64(4000) {
		random := rand.New(rand.NewPCG(seed, 5))
		size := 40
		if seed%10 == 0 {
			size = 300
		}
		c, height := oracle.RandomComplex(random, size)
		threshold := []float64{0, 1, random.Float64(), 0.1 * random.Float64(), 5 * random.Float64()}[random.IntN(5)]
		checkSimplify(t, oracle.Must(reeb.New(t.Context(), c, height)), threshold)
		if t.Failed() {
			t.Fatalf("seed %d, threshold %v", seed, threshold)
		}
	}
}

func checkSimplify(t *testing.T, g *reeb.Graph, threshold float64) *reeb.Graph {
	t.Helper()
	simple := oracle.Must(persistence.Simplify(t.Context(), g, threshold))
	if err := simple.Validate(); err != nil {
		t.Fatal(err)
	}
	count := func(pairs []pair, kind persistence.Kind, over float64) (n int) {
		for _, p := range pairs {
			if p.kind == kind && p.high-p.low > over {
				n++
			}
		}
		return n
	}
	before, after := pairsOf(t, g), pairsOf(t, simple)
	for i, p := range after {
		if p.kind == persistence.Component && p != before[i] {
			t.Errorf("component %v became %v", before[i], p)
		}
		if p.kind != persistence.Component && p.high-p.low < threshold {
			t.Errorf("%v is left", p)
		}
	}
	components, loops := simple.Betti()
	if want, _ := g.Betti(); components != want {
		t.Errorf("%d components became %d", want, components)
	}
	if flat := loops - count(after, persistence.Loop, 0); flat != 0 {
		t.Errorf("%d loops of no height are left", flat)
	}
	for _, kind := range []persistence.Kind{persistence.DownBranch, persistence.UpBranch, persistence.Loop} {
		if got, least, most := count(after, kind, 0), count(before, kind, 10*threshold), count(before, kind, 0); got < least || got > most {
			t.Errorf("%d features of kind %v, want %d to %d", got, kind, least, most)
		}
	}
	if !isQuotient(g, simple) {
		t.Error("an edge has no rising path between its ends")
	}
	return simple
}

// isQuotient reports whether each edge of g lies along a rising path in simple,
// so that points which were neighbours on g have not come apart.
func isQuotient(g, simple *reeb.Graph) bool {
	up := make([][]int32, len(g.Height))
	for _, e := range simple.Edges {
		up[e.Low] = append(up[e.Low], e.High)
	}
	seen := make([]int, len(g.Height))
	for i, e := range g.Edges {
		for stack := []int32{e.Low}; len(stack) > 0; {
			v := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; seen[v] != i+1 && !g.Below(e.High, v) {
				seen[v], stack = i+1, append(stack, up[v]...)
			}
		}
		if seen[e.High] != i+1 {
			return false
		}
	}
	return true
}
