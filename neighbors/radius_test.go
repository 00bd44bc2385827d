package neighbors

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/skeleton/skeleton/metric"
)

func pairsWithin(space metric.Space, r float64) (edges []Edge) {
	for i := range space.Len() {
		for j := range i {
			if d := space.Distance(i, j); d <= r {
				edges = append(edges, Edge{i, j, d})
			}
		}
	}
	return edges
}

// someRadius is most often exactly the distance of some pair.
func someRadius(random *rand.Rand, p *metric.Points) float64 {
	if p.Len() == 1 || random.IntN(8) == 0 {
		return []float64{0, math.Inf(1)}[random.IntN(2)]
	}
	return rankingOf(p, random.IntN(p.Len()))[random.IntN(min(10, p.Len()-1))].Distance
}

func TestRadiusMatchesAllPairs(t *testing.T) {
	forClouds(t, 15, func(t *testing.T, random *rand.Rand, _ shape, p *metric.Points) {
		r := someRadius(random, p)
		g := must(Radius(t.Context(), p, r))
		checkGraph(t, g, p.Len(), pairsWithin(p, r))
		checkSame(t, "a function", must(Radius(t.Context(), asFunc(p), r)), g)
		checkSame(t, "a vantage tree", must(Radius(t.Context(), asFunc(p), r, WithTriangleInequality())), g)
	})
	m := randomMatrix(rand.New(rand.NewPCG(1, 1)), 100)
	checkGraph(t, must(Radius(t.Context(), m, 4)), 100, pairsWithin(m, 4))
}
