package neighbors

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	kyroy "github.com/kyroy/kdtree"
	"github.com/kyroy/kdtree/points"

	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/internal/kdtree"
	"github.com/skeleton/skeleton/metric"
)

func checkKNN(t *testing.T, space metric.Space, k int, opts ...Option) *Lists {
	t.Helper()
	lists := must(Nearest(t.Context(), space, k, opts...))
	checkLists(t, space, lists, k, 1)
	var edges []Edge
	for i := range lists.Len() {
		for _, neighbor := range listOf(lists, i) {
			edges = append(edges, Edge{i, neighbor.Row, neighbor.Distance})
		}
	}
	g := must(KNN(t.Context(), space, k, opts...))
	checkGraph(t, g, space.Len(), edges)
	checkSame(t, "Lists.Graph", must(lists.Graph(t.Context())), g)
	return lists
}

// byAllPairs takes the way that is otherwise chosen only for large inputs.
func byAllPairs(ctx context.Context, p *metric.Points, k int) *Lists {
	tree, lists := must(kdtree.New(ctx, p, 0)), newLists(p.Len(), k)
	return must(lists, gauge.Run(ctx, p, func(ctx context.Context, g *gauge.Gauge) error {
		return newPairSearch(newConfig(nil), g, tree).compareAll(ctx, lists)
	}))
}

func TestEveryExactSearchMatchesSorting(t *testing.T) {
	forClouds(t, 25, func(t *testing.T, random *rand.Rand, _ shape, p *metric.Points) {
		k := 1 + random.IntN(1<<random.IntN(7))
		want := checkKNN(t, p, k)
		if want.K > 0 {
			checkSame(t, "all pairs", byAllPairs(t.Context(), p, want.K), want)
		}
		checkSame(t, "a function", must(Nearest(t.Context(), asFunc(p), k)), want)
		checkSame(t, "a vantage tree", must(Nearest(t.Context(), asFunc(p), k, WithTriangleInequality())), want)
	})
}

func TestLargerInputs(t *testing.T) {
	for name, s := range shapes {
		t.Run(name, func(t *testing.T) {
			for _, c := range []struct{ n, dim, k int }{{9000, 2, 5}, {1100, 24, 9}, {290, 3, 260}} {
				p := draw(s, 1, c.n, c.dim)
				checkLists(t, p, must(Nearest(t.Context(), p, c.k)), c.k, c.n/3)
			}
		})
	}
}

// A batch spread over far islands does not look blurred, and leaves the
// heaps to find out that the sketch is useless.
func TestBlurredAndDispersedQueries(t *testing.T) {
	p := draw(shapes["islands"], 1, 30000, 1)
	checkIndex(t, p, p.Subset([]int32{0, 1, 2, 3, 4}), 2, 1e-4)
}

func TestDistancesNeedNoTriangleInequality(t *testing.T) {
	m := randomMatrix(rand.New(rand.NewPCG(1, 1)), 150)
	checkKNN(t, m, 7)
	checkKNN(t, m, 7, WithTriangleInequality())
	checkKNN(t, asFunc(m), 7)
	if err := must(KNN(t.Context(), asFunc(m), 7, WithTriangleInequality())).Validate(); err != nil {
		t.Errorf("a false promise spoils the graph: %v", err)
	}
}

func TestNearestMatchesKyroy(t *testing.T) {
	p := draw(gaussian, 1, 500, 3)
	var members []kyroy.Point
	for i := range p.Len() {
		members = append(members, points.NewPoint(p.Row(i), int32(i)))
	}
	tree, lists := kyroy.New(slices.Clone(members)), must(Nearest(t.Context(), p, 6))
	for i, member := range members {
		var want []int32
		for _, found := range tree.KNN(member, 7)[1:] {
			want = append(want, found.(*points.Point).Data.(int32))
		}
		if got, _ := lists.Row(i); !slices.Equal(got, want) {
			t.Fatalf("row %d lists %v, want %v", i, got, want)
		}
	}
}

func TestAHubIsListedByEveryRow(t *testing.T) {
	checkKNN(t, draw(func(r *rand.Rand, i, _ int) float64 { return float64(min(i, 1)) * r.NormFloat64() }, 1, 200, 100), 2)
}

func TestListsGraphSkipsBadEntries(t *testing.T) {
	l := &Lists{K: 2, Index: []int32{1, -1, 7, 2, 2, 0}, Distance: []float64{1, 1, 1, -3, 0, 5}}
	checkGraph(t, must(l.Graph(t.Context())), 3, []Edge{{0, 1, 1}, {2, 0, 5}})
}
