package affinity

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"
)

func TestFitReachesThePerplexity(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(10, 200).Draw(t, "n")
		perplexity, decades := rapid.Float64Range(2, float64(n-1)).Draw(t, "perplexity"), rapid.Float64Range(0.01, 60).Draw(t, "decades")
		random, squared, chances := rand.New(rand.NewPCG(uint64(n), 0)), make([]float64, n), make([]float64, n)
		for j := range squared {
			squared[j] = math.Pow(10, decades*(random.Float64()-0.5))
		}
		beta, offset := Fit(chances, squared, perplexity, 0)
		if got := math.Exp(stat.Entropy(chances)); math.Abs(got/perplexity-1) > 1e-5 {
			t.Fatalf("the perplexity is %v", got)
		}
		for j, p := range chances {
			if want := math.Exp(offset - beta*squared[j]); math.Abs(p-want) > 1e-9 {
				t.Fatalf("chance %d is %v, want %v", j, p, want)
			}
		}
	})
}
