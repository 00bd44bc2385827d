package neighbors

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/multi"
	"gonum.org/v1/gonum/graph/simple"
)

// forGraphs runs test on random edges, with repeats, self-loops and wild lengths.
func forGraphs(t *testing.T, test func(random *rand.Rand, n int, edges []Edge)) {
	random := rand.New(rand.NewPCG(1, 1))
	lengths := []func() float64{
		random.Float64,
		func() float64 { return 0 },
		func() float64 { return float64(random.IntN(3)) },
		func() float64 { return math.Exp(3 * random.NormFloat64()) },
		func() float64 { return math.Pow(10, float64(random.IntN(370)-320)) },
	}
	for trial := 0; trial < 500 && !t.Failed(); trial++ {
		n := 1 + random.IntN(150)
		edges := make([]Edge, random.IntN(4*n))
		for i := range edges {
			from := random.IntN(n)
			edges[i] = Edge{from, (from + random.IntN(1+trial%n)) % n, lengths[trial%len(lengths)]()}
		}
		test(random, n, edges)
	}
}

func bellmanFord(n int, edges []Edge, sources ...int32) []float64 {
	distances := slices.Repeat([]float64{math.Inf(1)}, n)
	for _, source := range sources {
		distances[source] = 0
	}
	for before := []float64(nil); !slices.Equal(before, distances); {
		before = slices.Clone(distances)
		for _, e := range edges {
			distances[e.To] = min(distances[e.To], distances[e.From]+e.Length)
			distances[e.From] = min(distances[e.From], distances[e.To]+e.Length)
		}
	}
	return distances
}

func TestFromEdges(t *testing.T) {
	forGraphs(t, func(_ *rand.Rand, n int, edges []Edge) { checkGraph(t, must(FromEdges(n, edges)), n, edges) })
}

func TestGeodesicMatchesBellmanFord(t *testing.T) {
	forGraphs(t, func(random *rand.Rand, n int, edges []Edge) {
		sources := make([]int32, random.IntN(4))
		for i := range sources {
			sources[i] = random.Int32N(int32(n))
		}
		got := must(Geodesic(t.Context(), must(FromEdges(n, edges)), sources...))
		if want := bellmanFord(n, edges, sources...); !slices.Equal(got, want) {
			t.Errorf("distances are %v, want %v", got, want)
		}
	})
}

func TestComponentsMatchReachability(t *testing.T) {
	forGraphs(t, func(_ *rand.Rand, n int, edges []Edge) {
		want, count := slices.Repeat([]int32{-1}, n), 0
		for ; slices.Contains(want, -1); count++ {
			for i, d := range bellmanFord(n, edges, int32(slices.Index(want, -1))) {
				if !math.IsInf(d, 1) {
					want[i] = int32(count)
				}
			}
		}
		if labels, got := must(FromEdges(n, edges)).Components(); got != count || !slices.Equal(labels, want) {
			t.Errorf("labels are %v, want %v", labels, want)
		}
	})
}

func TestValidateFindsFaults(t *testing.T) {
	for name, spoil := range map[string]func(g *Graph){
		"unsorted":  func(g *Graph) { slices.Reverse(g.Neighbors(0)) },
		"self-loop": func(g *Graph) { g.Neighbors(0)[0] = 0 },
		"one way":   func(g *Graph) { g.Neighbors(1)[0] = 2 },
		"unequal":   func(g *Graph) { g.Lengths(1)[0] = 2 },
		"negative":  func(g *Graph) { g.Lengths(0)[0], g.Lengths(1)[0] = -1, -1 },
	} {
		g := must(FromEdges(3, []Edge{{0, 1, 1}, {0, 2, 1}}))
		if spoil(g); g.Validate() == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestFromGonum(t *testing.T) {
	directed := simple.NewWeightedDirectedGraph(0, math.Inf(1))
	directed.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(70), T: simple.Node(-2), W: 3})
	directed.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(-2), T: simple.Node(70), W: 2})
	directed.AddNode(simple.Node(5))
	g, ids, err := FromGonum(directed)
	if err != nil || !slices.Equal(ids, []int64{-2, 5, 70}) {
		t.Fatalf("ids are %v, error %v", ids, err)
	}
	checkGraph(t, g, 3, []Edge{{0, 2, 2}})

	parallel := multi.NewWeightedUndirectedGraph()
	for _, weight := range []float64{4, 1.5, 9} {
		parallel.SetWeightedLine(parallel.NewWeightedLine(multi.Node(0), multi.Node(1), weight))
	}
	g, _, _ = FromGonum(parallel)
	checkGraph(t, g, 2, []Edge{{0, 1, 1.5}})

	plain := simple.NewUndirectedGraph()
	plain.SetEdge(simple.Edge{F: simple.Node(3), T: simple.Node(4)})
	g, _, _ = FromGonum(plain)
	checkGraph(t, g, 2, []Edge{{0, 1, 1}})
}
