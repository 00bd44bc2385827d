package neighbors

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/internal/prefix"
	"github.com/skeleton/skeleton/metric"
)

func checkIndex(t *testing.T, p, queries *metric.Points, k int, r float64) {
	t.Helper()
	x := must(NewIndex(t.Context(), p))
	nearest, within := must(x.NearestAll(t.Context(), queries, k)), must(x.WithinAll(t.Context(), queries, r))
	for i := range queries.Len() {
		query := queries.Row(i)
		all := ranking(p.Len(), -1, func(j int) float64 { return p.Metric().Distance(query, p.Row(j)) })
		if got := must(x.Nearest(query)); got != all[0] {
			t.Errorf("query %d: the nearest is %v, want %v", i, got, all[0])
		}
		if want := all[:min(k, len(all))]; !slices.Equal(must(x.KNearest(query, k)), want) || !slices.Equal(listOf(nearest, i), want) {
			t.Errorf("query %d: the %d nearest are not %v", i, k, want)
		}
		want := slices.DeleteFunc(all, func(n Neighbor) bool { return n.Distance > r })
		if !slices.Equal(must(x.Within(query, r)), want) || !slices.Equal(within[i], want) {
			t.Errorf("query %d: the rows within %v are not %v", i, r, want)
		}
	}
}

func TestIndexMatchesSorting(t *testing.T) {
	forClouds(t, 15, func(t *testing.T, random *rand.Rand, s shape, p *metric.Points) {
		if random.IntN(3) == 0 {
			s = gaussian // which may be very far from p, or very large beside it
		}
		queries := draw(s, 9, 1+random.IntN(40), p.Dim())
		if _, err := queries.WithMetric(p.Metric()); err == nil {
			checkIndex(t, p, queries, 1+random.IntN(20), someRadius(random, p))
		}
	})
}

func TestSpatialOrderKeepsNeighboursTogether(t *testing.T) {
	p := draw(gaussian, 1, 20000, 2)
	order := must(SpatialOrder(t.Context(), p))
	if !slices.Equal(slices.Sorted(slices.Values(order)), prefix.Rows(p.Len())) {
		t.Fatal("the order is not a permutation")
	}
	checkSame(t, "one worker", must(SpatialOrder(t.Context(), p, WithWorkers(1))), order)
	near := 0
	for i, j := range must(Nearest(t.Context(), p.Subset(order), 1)).Index {
		near += oneIf(max(i-int(j), int(j)-i) < 64)
	}
	if near < p.Len()*85/100 {
		t.Errorf("only %d rows are close to their nearest neighbour in the order", near)
	}
}
