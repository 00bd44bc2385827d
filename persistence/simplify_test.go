package persistence_test

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/internal/oracle"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
	"github.com/skeleton/skeleton/persistence"
	"github.com/skeleton/skeleton/reeb"
)

func TestSimplifyProperties(t *testing.T) {
	for seed := range uint64(1500) {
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

// A sparse blob has small loops tangled with large ones at every scale.
func TestSimplifyTangles(t *testing.T) {
	for _, k := range []int{4, 6, 12} {
		g := geodesicReeb(t, oracle.Must(metric.NewPoints(shapes.Blob(2000, 3, 1).Points)), k)
		for _, threshold := range []float64{0.03, 0.1, 0.3, 1} {
			checkSimplify(t, g, threshold)
		}
	}
}

func TestSimplifyKeepsTheLoopsOfAFigure(t *testing.T) {
	g := geodesicReeb(t, oracle.Must(metric.NewPoints(shapes.Theta().Noisy(5000, 0.04, 1).Points)), 8)
	_, before := g.Betti()
	if _, after := checkSimplify(t, g, 0.5).Betti(); before < 100 || after != 2 {
		t.Errorf("%d loops became %d, want many to become 2", before, after)
	}
}

// Two hubs are joined by strands that meet in pairs. The small loops are not
// monotone, and the edges that close them are far apart in a hub's list.
func TestSimplifyAtHubs(t *testing.T) {
	const strands = 400
	random := rand.New(rand.NewPCG(1, 0))
	height := []float64{0, 10}
	var edges []neighbors.Edge
	add := func(h float64, others ...int) int {
		for _, other := range others {
			edges = append(edges, neighbors.Edge{From: len(height), To: other})
		}
		height = append(height, h)
		return len(height) - 1
	}
	for range strands / 2 {
		a, b := add(9+random.Float64()/4, 0, 1), add(9+random.Float64()/4, 0, 1)
		add(20, add(9.5, a, b))
	}
	add(20, 1)
	c := complex.Flag(oracle.Must(neighbors.FromEdges(len(height), edges)))
	checkSimplify(t, oracle.Must(reeb.New(t.Context(), c, height)), 1.01)
}

func TestDiagramAndSimplifyRefuse(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	failure := func(_ any, err error) error { return err }
	falling := stem()
	falling.Edges[0] = reeb.Edge{Low: 1, High: 0}
	for i, test := range []struct{ err, want error }{
		{failure(persistence.Diagram(t.Context(), nil)), metric.ErrEmpty},
		{failure(persistence.Diagram(t.Context(), falling)), metric.ErrShape},
		{failure(persistence.Diagram(cancelled, stem())), context.Canceled},
		{failure(persistence.Simplify(t.Context(), &reeb.Graph{}, 1)), metric.ErrEmpty},
		{failure(persistence.Simplify(t.Context(), falling, 1)), metric.ErrShape},
		{failure(persistence.Simplify(t.Context(), stem(), -1)), metric.ErrOption},
		{failure(persistence.Simplify(t.Context(), stem(), math.NaN())), metric.ErrOption},
		{failure(persistence.Simplify(cancelled, stem(), 1)), context.Canceled},
	} {
		if !errors.Is(test.err, test.want) {
			t.Errorf("case %d: error = %v, want %v", i, test.err, test.want)
		}
	}
}

func BenchmarkPersistence(b *testing.B) {
	for _, input := range []struct {
		name  string
		cloud shapes.Cloud
	}{
		{"glyph", shapes.Theta().Noisy(100, 0.02, 1)},
		{"tubes", shapes.Random(3, 17, 4, 1).Noisy(100_000, 0.01, 1)},
		{"blob", shapes.Blob(100_000, 3, 1)},
	} {
		g := geodesicReeb(b, oracle.Must(metric.NewPoints(input.cloud.Points)), 12)
		b.Run("Diagram/"+input.name, func(b *testing.B) {
			for b.Loop() {
				oracle.Must(persistence.Diagram(b.Context(), g))
			}
		})
		b.Run("Simplify/"+input.name, func(b *testing.B) {
			for b.Loop() {
				oracle.Must(persistence.Simplify(b.Context(), g, 0.1))
			}
		})
	}
}

// checkSimplify checks and returns the result of Simplify. It also checks the
// results that a larger graph would get, with few steps of search or none.
func checkSimplify(t *testing.T, g *reeb.Graph, threshold float64) *reeb.Graph {
	t.Helper()
	edges := slices.Clone(g.Edges)
	for _, steps := range []int{0, 50} {
		checkSimplified(t, g, oracle.Must(persistence.SimplifyInSteps(t.Context(), g, threshold, steps)), threshold)
	}
	simple := oracle.Must(persistence.Simplify(t.Context(), g, threshold))
	checkSimplified(t, g, simple, threshold)
	if !slices.Equal(g.Edges, edges) {
		t.Error("the input changed")
	}
	return simple
}

func checkSimplified(t *testing.T, g, simple *reeb.Graph, threshold float64) {
	t.Helper()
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
			if stack = stack[:len(stack)-1]; seen[v] != i+1 && cmp.Or(cmp.Compare(g.Height[v], g.Height[e.High]), cmp.Compare(v, e.High)) <= 0 {
				seen[v], stack = i+1, append(stack, up[v]...)
			}
		}
		if seen[e.High] != i+1 {
			return false
		}
	}
	return true
}
