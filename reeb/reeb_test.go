package reeb_test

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
	"github.com/skeleton/skeleton/reeb"
)

func TestHeights(t *testing.T) {
	// The components are the paths 1-0-2, with arms of equal length, and 3-4-5, and vertex 6.
	g := must(neighbors.Radius(t.Context(), must(metric.NewFlat([]float64{1, 0, 2, 10, 11, 12, 20}, 1)), 1))
	for _, test := range []struct {
		name   string
		option reeb.Option
		height []float64
		bases  []int32
	}{
		{"furthest points", nil, []float64{1, 0, 2, 2, 1, 0, 0}, []int32{1, 5, 6}},
		{"renumbered", reeb.WithRows([]int32{4, 6, 5, 3, 2, 1, 0}), []float64{1, 2, 0, 0, 1, 2, 0}, []int32{6, 3, 2}},
		{"one base", reeb.WithBase(4), []float64{1, 0, 2, 1, 0, 1, 0}, []int32{4, 1, 6}},
		{"two bases together", reeb.WithBase(5, 3), []float64{1, 0, 2, 0, 1, 0, 0}, []int32{5, 3, 1, 6}},
		{"every base", reeb.WithBase(0, 3, 6), []float64{0, 1, 1, 0, 1, 2, 0}, []int32{0, 3, 6}},
	} {
		height, bases, err := reeb.Heights(t.Context(), g, test.option)
		if err != nil || !slices.Equal(height, test.height) || !slices.Equal(bases, test.bases) {
			t.Errorf("%s: heights %v from %v (%v), want %v from %v", test.name, height, bases, err, test.height, test.bases)
		}
	}
}

// Theorem 3.1 of Ge et al.: if a complex is homotopy equivalent to a graph, and
// keeps its distances to within a quarter of the shortest arc, the Reeb graph from
// any base has the graph's loops. Here arcs are at least 1 long, and the complex
// is the Rips complex, at a radius below 1/4, of points along them.
func TestLoopsOfASampledGraph(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 6))
		nodes, loops, radius := 2+random.IntN(6), random.IntN(6), 0.1+0.14*random.Float64()
		var steps []neighbors.Edge
		n := nodes
		for arc := 1; arc < nodes+loops; arc++ {
			from, to := random.IntN(min(arc, nodes)), arc
			if arc >= nodes {
				to = random.IntN(nodes)
			}
			for length, arrived := 1+random.Float64(), false; !arrived; {
				step := neighbors.Edge{From: from, To: to, Length: radius * random.Float64()}
				if length -= step.Length; length > 0 {
					step.To = n
					n++
				}
				steps, from, arrived = append(steps, step), step.To, length <= 0
			}
		}
		hidden, distances := must(neighbors.FromEdges(n, steps)), make([][]float64, n)
		for i := range distances {
			distances[i] = must(neighbors.Geodesic(t.Context(), hidden, int32(i)))
		}
		space := must(metric.NewFunc(n, func(i, j int) float64 { return distances[min(i, j)][max(i, j)] }))
		rips := must(neighbors.Radius(t.Context(), space, radius))
		height, _, err := reeb.Heights(t.Context(), rips, reeb.WithBase(random.Int32N(int32(n))))
		if err != nil {
			t.Fatal(err)
		}
		if components, got := must(reeb.New(t.Context(), complex.Flag(rips), height)).Betti(); components != 1 || got != loops {
			t.Fatalf("seed %d: %d components and %d loops, want 1 and %d", seed, components, got, loops)
		}
	}
}

// torus returns a mesh of a side by side grid whose opposite edges are joined.
func torus(side int32) (*metric.Points, [][3]int32) {
	var (
		coordinates []float64
		triangles   [][3]int32
	)
	at := func(i, j int32) int32 { return i%side*side + j%side }
	for i := range side {
		for j := range side {
			out, z := arc(1, 0, 2*math.Pi)(float64(j) / float64(side))
			x, y := arc(3+out, 0, 2*math.Pi)(float64(i) / float64(side))
			coordinates = append(coordinates, x, y, z)
			triangles = append(triangles, [3]int32{at(i, j), at(i+1, j), at(i+1, j+1)}, [3]int32{at(i, j), at(i, j+1), at(i+1, j+1)})
		}
	}
	return must(metric.NewFlat(coordinates, 3)), triangles
}

// A closed surface has as many loops as handles, under any function.
func TestTorusHasOneLoop(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 7))
	for _, side := range []int32{3, 4, 20, 100} {
		c := must(complex.FromTriangles(torus(side)))
		for _, levels := range []int{1, 5, 1 << 30} {
			height := make([]float64, side*side)
			for v := range height {
				height[v] = float64(random.IntN(levels))
			}
			if components, loops := must(reeb.New(t.Context(), c, height)).Betti(); components != 1 || loops != 1 {
				t.Errorf("side %d, %d levels: %d components and %d loops", side, levels, components, loops)
			}
		}
	}
}

func TestOrderOfAwkwardHeights(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 8))
	c := complex.Flag(must(neighbors.FromEdges(1000, nil)))
	for _, values := range [][]float64{
		{0, math.Copysign(0, -1)},
		{-math.MaxFloat64, 0, 1, math.MaxFloat64},
		{0, math.SmallestNonzeroFloat64, 1e-310},
		{1, math.Nextafter(1, 2), 1e12},
	} {
		height := make([]float64, 1000)
		for v := range height {
			height[v] = values[random.IntN(len(values))]
		}
		if err := must(reeb.New(t.Context(), c, height)).Validate(); err != nil {
			t.Errorf("heights among %v: %v", values, err)
		}
	}
}

func TestChainsCoverTheGraph(t *testing.T) {
	byEnds := func(a, b reeb.Edge) int { return cmp.Or(cmp.Compare(a.Low, b.Low), cmp.Compare(a.High, b.High)) }
	for seed := range uint64(500) {
		c, height := oracle.RandomComplex(rand.New(rand.NewPCG(seed, 9)), 30)
		g := must(reeb.New(t.Context(), c, height))
		chains := must(g.Chains())
		var edges []reeb.Edge
		degrees, vertices := make([][2]int, len(chains.Nodes)), len(chains.Nodes)
		for i, arc := range chains.Arcs {
			path := slices.Concat([]int32{chains.Nodes[arc.Low]}, chains.Vertices(i), []int32{chains.Nodes[arc.High]})
			for j := range len(path) - 1 {
				edges = append(edges, reeb.Edge{Low: path[j], High: path[j+1]})
			}
			degrees[arc.Low][0]++
			degrees[arc.High][1]++
			vertices += len(path) - 2
		}
		slices.SortFunc(edges, byEnds)
		slices.SortFunc(g.Edges, byEnds)
		if !slices.Equal(edges, g.Edges) || vertices != len(height) || slices.Contains(degrees, [2]int{1, 1}) {
			t.Fatalf("seed %d: %+v are not the chains of %v", seed, chains, g.Edges)
		}
	}
}

func cloudComplex(tb testing.TB, cloud shapes.Cloud) (*complex.Complex, []float64) {
	g := must(neighbors.KNN(tb.Context(), must(metric.NewPoints(cloud.Points)), 12))
	height, _, err := reeb.Heights(tb.Context(), g)
	if err != nil {
		tb.Fatal(err)
	}
	return complex.Flag(g), height
}

func TestWorkersProgressAndCancellation(t *testing.T) {
	c, height := cloudComplex(t, shapes.Blob(10_000, 3, 1))
	var reports []float64
	g := must(reeb.New(t.Context(), c, height, reeb.WithProgress(func(fraction float64) { reports = append(reports, fraction) })))
	if !slices.Equal(g.Edges, must(reeb.New(t.Context(), c, height, reeb.WithWorkers(1))).Edges) {
		t.Error("the edges depend on the number of workers")
	}
	if len(reports) < 2 || !slices.IsSorted(reports) || reports[len(reports)-1] != 1 {
		t.Errorf("progress = %v, want a rise to 1", reports)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := reeb.New(ctx, c, height, reeb.WithProgress(func(float64) { cancel() })); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v after cancelling", err)
	}
}

func TestBadInput(t *testing.T) {
	ctx, points := t.Context(), circle(2)
	c := complex.Flag(must(neighbors.KNN(ctx, points, 1)))
	g := must(reeb.New(ctx, c, []float64{0, 1}))
	failure := func(_ any, err error) error { return err }
	heights := func(g *neighbors.Graph, opt reeb.Option) error {
		_, _, err := reeb.Heights(ctx, g, opt)
		return err
	}
	for i, test := range []struct{ err, want error }{
		{heights(nil, nil), metric.ErrEmpty},
		{heights(c.Graph(), reeb.WithBase(2)), metric.ErrRange},
		{heights(c.Graph(), reeb.WithRows([]int32{0})), metric.ErrShape},
		{failure(reeb.New(ctx, nil, nil)), metric.ErrEmpty},
		{failure(reeb.New(ctx, c, []float64{0})), metric.ErrShape},
		{failure(reeb.New(ctx, c, []float64{0, math.NaN()})), metric.ErrNotFinite},
		{failure(reeb.New(ctx, c, []float64{math.Inf(-1), 0})), metric.ErrNotFinite},
		{failure(reeb.Repair(ctx, nil, nil, nil, 1)), metric.ErrEmpty},
		{failure(reeb.Repair(ctx, circle(3), c, g, 1)), metric.ErrShape},
		{failure(reeb.Repair(ctx, points, c, g, math.NaN())), metric.ErrOption},
		{failure(new(reeb.Graph).Chains()), metric.ErrEmpty},
		{(&reeb.Graph{Height: g.Height, Order: []int32{1, 0}}).Validate(), metric.ErrShape},
		{(&reeb.Graph{Height: g.Height, Order: g.Order, Edges: []reeb.Edge{{1, 0}}}).Validate(), metric.ErrShape},
		{(&reeb.Graph{Height: g.Height, Order: g.Order, Edges: []reeb.Edge{{0, 2}}}).Validate(), metric.ErrShape},
	} {
		if !errors.Is(test.err, test.want) {
			t.Errorf("case %d: error = %v, want %v", i, test.err, test.want)
		}
	}
}
