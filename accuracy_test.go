package skeleton_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

type topology struct{ components, loops, tips int }

func topologyOfFigure(f shapes.Figure) topology { return topology{f.Components(), f.Loops(), f.Tips()} }

// topologyOf also checks that an extraction succeeded and is valid.
func topologyOf(t *testing.T, g *skeleton.Graph, err error) (got topology) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	if err := g.Validate(); err != nil {
		t.Fatal(err)
	}
	got.components, got.loops = g.Betti()
	for _, degree := range g.Degrees() {
		if degree == 1 {
			got.tips++
		}
	}
	return got
}

func wantTopology(t *testing.T, points [][]float64, want topology, opts ...skeleton.Option) *skeleton.Graph {
	t.Helper()
	g, err := skeleton.Extract(points, opts...)
	if got := topologyOf(t, g, err); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	return g
}

func mapRows(rows [][]float64, f func(row []float64) []float64) (mapped [][]float64) {
	for _, row := range rows {
		mapped = append(mapped, f(row))
	}
	return mapped
}

func TestDefaultsFindTheHiddenGraph(t *testing.T) {
	for name, c := range map[string]struct {
		cloud shapes.Cloud
		noise float64 // how far the points stray
	}{
		"ring":       {shapes.Ring().Noisy(1000, 0.05, 1), 0.05},
		"thin Y":     {shapes.Y().Noisy(300, 0.005, 2), 0.01},
		"plane":      {shapes.Random(2, 12, 3, 3).Noisy(5000, 0.01, 3), 0.01},
		"space":      {shapes.Random(3, 12, 2, 4).Noisy(8000, 0.01, 4), 0.015},
		"parts":      {shapes.Beside(shapes.Ring(), shapes.Y()).Noisy(3000, 0.03, 5), 0.03},
		"taper":      {shapes.TaperingTree(4, 6).Noisy(20_000, 0.025, 6), 0.02},
		"hollow":     {shapes.Theta().Tubes(8000, 0.1, 7), 0.1},
		"pixels":     {shapes.FigureEight().Pixels(120, 5), 3},
		"background": {shapes.Theta().Noisy(5000, 0.02, 8).WithBackground(500, 8), 0.02},
		"40-D":       {shapes.Theta().Noisy(3000, 0, 9).Lifted(40, 0.15, 9), 0.1},
		"subset":     {shapes.Theta().Noisy(100_000, 0.03, 10), 0.03},
	} {
		t.Run(name, func(t *testing.T) {
			g := wantTopology(t, c.cloud.Points, topologyOfFigure(c.cloud.Figure))
			var vertices [][]float64
			length, offset := 0.0, 0.0
			for _, arc := range g.Arcs {
				vertices, length = append(vertices, arc.Path...), length+arc.Length
			}
			for _, d := range c.cloud.Distances(vertices) {
				offset += d / float64(len(vertices))
			}
			if offset > 0.3*c.noise || math.Abs(length/c.cloud.Length()-1) > 0.04 {
				t.Errorf("offset %.3g for noise %v, length %.3g for %.3g", offset, c.noise, length, c.cloud.Length())
			}
		})
	}
}

func TestTopologyIgnoresPoseUnitsAndOrder(t *testing.T) {
	sin, cos := math.Sincos(0.7)
	for _, cloud := range []shapes.Cloud{shapes.Random(2, 10, 2, 11).Noisy(3000, 0.008, 11), shapes.Theta().Pixels(60, 2)} {
		shuffled := slices.Clone(cloud.Points)
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
		for name, points := range map[string][][]float64{
			"shuffled": shuffled,
			"rotated":  mapRows(cloud.Points, func(p []float64) []float64 { return []float64{cos*p[0] - sin*p[1], sin*p[0] + cos*p[1]} }),
			"small":    mapRows(cloud.Points, func(p []float64) []float64 { return []float64{1e-30 * p[0], 1e-30 * p[1]} }),
			"large":    mapRows(cloud.Points, func(p []float64) []float64 { return []float64{1e30 * p[0], 1e30 * p[1]} }),
			"offset":   mapRows(cloud.Points, func(p []float64) []float64 { return []float64{p[0] + 5e6, p[1] - 5e6} }),
			"constant": mapRows(cloud.Points, func(p []float64) []float64 { return []float64{7, p[0], 7, p[1]} }),
		} {
			t.Run(name, func(t *testing.T) { wantTopology(t, points, topologyOfFigure(cloud.Figure)) })
		}
	}
}

func TestCrossingIsOneNode(t *testing.T) {
	g := wantTopology(t, shapes.Cross().Noisy(3000, 0.04, 12).Points, topology{1, 0, 4})
	crossing := slices.Index(g.Degrees(), 4)
	if crossing < 0 || math.Hypot(g.Nodes[crossing].Position[0], g.Nodes[crossing].Position[1]) > 0.03 {
		t.Errorf("nodes %v have degrees %v", g.Nodes, g.Degrees())
	}
}

func TestBlobHasNoLoops(t *testing.T) {
	for _, dim := range []int{2, 3, 20} {
		for _, n := range []int{100, 3000} {
			g, err := skeleton.Extract(shapes.Blob(n, dim, 13).Points)
			if got := topologyOf(t, g, err); got.components != 1 || got.loops != 0 {
				t.Errorf("%d points in %d-D gave %+v", n, dim, got)
			}
		}
	}
}

func TestCopiesClustersAndStraysChangeNothing(t *testing.T) {
	cloud := shapes.Theta().Noisy(1000, 0.02, 14)
	random := rand.New(rand.NewPCG(3, 4))
	near := func(rows [][]float64, copies int, spread float64) [][]float64 {
		return mapRows(slices.Repeat(rows, copies), func(p []float64) []float64 {
			return []float64{p[0] + spread*random.NormFloat64(), p[1] + spread*random.NormFloat64()}
		})
	}
	for name, extra := range map[string][][]float64{
		"exact copies":     near(cloud.Points, 25, 0),
		"near copies":      near(cloud.Points, 5, 1e-6),
		"many near copies": near(cloud.Points, 25, 1e-6),
		"tight cluster":    near(cloud.Points[:1], 5000, 1e-3),
		"stray":            near([][]float64{{3, 3}}, 18, 0.02),
	} {
		t.Run(name, func(t *testing.T) { wantTopology(t, slices.Concat(cloud.Points, extra), topology{1, 2, 0}) })
	}
}

func TestOutliersAreFlaggedAndPlaced(t *testing.T) {
	points := append(shapes.Ring().Noisy(1000, 0.02, 15).Points, []float64{0.1, 0}, []float64{40, 40})
	g := wantTopology(t, points, topology{1, 1, 0})
	if n := len(g.Outliers); n < 2 || n > 10 || !slices.Equal(g.Outliers[n-2:], []int{1000, 1001}) || g.Phi[1001].Arc != 0 {
		t.Errorf("outliers %v, the last at %+v", g.Outliers, g.Phi[1001])
	}
}

func TestDistancesAndGraphsNeedNoOptions(t *testing.T) {
	cloud := shapes.Random(2, 10, 2, 16).Noisy(3000, 0.01, 16)
	points, err := metric.NewPoints(cloud.Points)
	if err != nil {
		t.Fatal(err)
	}
	check := func(t *testing.T, g *skeleton.Graph, err error, stretch float64) {
		if got, want := topologyOf(t, g, err), topologyOfFigure(cloud.Figure); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
		length := 0.0
		for _, arc := range g.Arcs {
			length += arc.Length
		}
		if math.Abs(length/cloud.Length()/stretch-1) > 0.15 {
			t.Errorf("length %.3g for %.3g", length, cloud.Length())
		}
	}
	for name, c := range map[string]struct {
		metric  metric.Metric
		stretch float64
	}{"euclidean": {metric.Euclidean, 1}, "manhattan": {metric.Manhattan, 4 / math.Pi}} {
		t.Run(name, func(t *testing.T) {
			space, err := metric.NewFunc(points.Len(), func(i, j int) float64 { return c.metric.Distance(points.Row(i), points.Row(j)) })
			if err != nil {
				t.Fatal(err)
			}
			g, err := skeleton.ExtractSpace(t.Context(), space)
			check(t, g, err, c.stretch)
		})
	}
	t.Run("graph", func(t *testing.T) {
		graph, err := neighbors.KNN(t.Context(), points, 12)
		if err != nil {
			t.Fatal(err)
		}
		g, err := skeleton.ExtractGraph(t.Context(), graph)
		check(t, g, err, 1)
	})
}

func TestDetailKeepsMoreOrFewerFeatures(t *testing.T) {
	twig := shapes.Figure{Vertices: [][]float64{{-1, 0}, {0, 0}, {1, 0}, {0, 0.2}}, Edges: [][2]int32{{0, 1}, {1, 2}, {1, 3}}}
	points := twig.Noisy(3000, 0.02, 17).Points
	g := wantTopology(t, points, topology{1, 0, 3})
	coarse := wantTopology(t, points, topology{1, 0, 2}, skeleton.WithDetail(0.25))
	again, err := g.Resimplify(t.Context(), skeleton.WithDetail(0.25))
	if got := topologyOf(t, again, err); got.tips != 2 || !slices.Equal(again.Phi, coarse.Phi) {
		t.Errorf("Resimplify gave %+v, or other places than Extract", got)
	}
	fine, err := g.Resimplify(t.Context(), skeleton.WithDetail(5))
	if got := topologyOf(t, fine, err); got.tips <= 3 {
		t.Errorf("more detail gave %+v", got)
	}
}

func TestSmallGapsAreClosed(t *testing.T) {
	points := slices.DeleteFunc(shapes.Ring().Noisy(8000, 0.02, 18).Points, func(p []float64) bool { return math.Abs(p[1]) < 0.06 })
	wantTopology(t, points, topology{1, 1, 0})
}

func TestThirtyPointsMakeARing(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var points [][]float64
	for i := range 30 {
		sin, cos := math.Sincos((float64(i) + random.Float64()) * math.Pi / 15)
		points = append(points, []float64{cos + 0.02*random.NormFloat64(), sin + 0.02*random.NormFloat64()})
	}
	wantTopology(t, points, topology{1, 1, 0})
}

func TestPinholeIsNoLoopButAHoleOfOnePixelInAThinStrokeIs(t *testing.T) {
	bar := func(width int) (pixels [][]float64) {
		for x := range 8 * width {
			for y := range width {
				if x != 4*width || y != width/2 {
					pixels = append(pixels, []float64{float64(x), float64(y)})
				}
			}
		}
		return pixels
	}
	wantTopology(t, bar(31), topology{1, 0, 2})
	wantTopology(t, bar(3), topology{1, 1, 2})
}

func TestVerticesOfAMeshInRingsAreOneSurface(t *testing.T) {
	var points [][]float64
	for ring := range 24 {
		sinRing, cosRing := math.Sincos(float64(ring) * math.Pi / 12)
		for i := range 60 {
			sin, cos := math.Sincos(float64(i) * math.Pi / 30)
			points = append(points, []float64{(1 + 0.3*cos) * cosRing, (1 + 0.3*cos) * sinRing, 0.3 * sin})
		}
	}
	wantTopology(t, points, topology{1, 1, 0})
}

func TestManySmallShapesKeepTheirLoops(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	var points [][]float64
	for i := range 100 * 32 {
		ring := i / 32
		sin, cos := math.Sincos((float64(i) + 0.5*random.Float64()) * math.Pi / 16)
		points = append(points, []float64{float64(6*(ring%10)) + cos, float64(6*(ring/10)) + sin})
	}
	wantTopology(t, points, topology{100, 100, 0})
}

func TestTwoHubsKeepTheirLeaves(t *testing.T) {
	const leaves = 20_000
	edges := make([]neighbors.Edge, 2*leaves)
	for i := range edges {
		edges[i] = neighbors.Edge{From: i % 2, To: 2 + i, Length: 1}
	}
	g, err := skeleton.ExtractGraph(t.Context(), sure(neighbors.FromEdges(2+len(edges), edges)))
	if got := topologyOf(t, g, err); got != (topology{2, 0, 2 * leaves}) {
		t.Errorf("got %+v", got)
	}
}

// The outskirts of such a body are as sparse as a real part could be, and have chance holes.
func TestCrowdedBodyIgnoresAThinBackground(t *testing.T) {
	for seed, strays := range []int{100, 100, 300, 1000, 1000} {
		rng := rand.New(rand.NewPCG(uint64(seed), 0))
		points := shapes.Ring().Noisy(30_000, 0.12, uint64(seed)).Points
		for range strays {
			points = append(points, []float64{6*rng.Float64() - 3, 6*rng.Float64() - 3})
		}
		wantTopology(t, points, topology{1, 1, 0})
	}
}

func TestRoadsAroundAHugeClusterAreNotBackground(t *testing.T) {
	roads := shapes.Random(2, 12, 3, 3)
	points, rng := roads.Noisy(1500, 0.005, 1).Points, rand.New(rand.NewPCG(1, 0))
	for range 30_000 {
		points = append(points, []float64{points[0][0] + 0.003*rng.NormFloat64(), points[0][1] + 0.003*rng.NormFloat64()})
	}
	wantTopology(t, points, topologyOfFigure(roads))
}

func TestFewNeighboursLeaveNoChanceLoops(t *testing.T) {
	wantTopology(t, shapes.Ring().Noisy(4000, 0.12, 1).Points, topology{1, 1, 0}, skeleton.WithK(8))
}

func TestRoundedMeasurementsAreNotTakenForAnImage(t *testing.T) {
	const noise = 0.01
	rounded := mapRows(shapes.Theta().Noisy(40_000, noise, 1).Points, func(p []float64) []float64 {
		return []float64{math.Round(p[0] / noise), math.Round(p[1] / noise)}
	})
	wantTopology(t, rounded, topology{1, 2, 0})
}

func TestCurveThatThinsOutStaysWhole(t *testing.T) {
	for seed := range uint64(8) {
		var points [][]float64
		for i, p := range shapes.Ring().Noisy(8000, 0.02, seed).Points {
			if p[0] < 0.8 || i%(9+int(seed)/4*2) == 0 {
				points = append(points, p)
			}
		}
		wantTopology(t, points, topology{1, 1, 0})
	}
}

func TestCopiesOfRoundedRowsShowWhereTheDataIsDense(t *testing.T) {
	const noise = 0.03
	rounded := mapRows(shapes.Theta().Noisy(28_000, noise, 1).WithBackground(2500, 1).Points, func(p []float64) []float64 {
		return []float64{math.Round(p[0] / noise), math.Round(p[1] / noise)}
	})
	wantTopology(t, rounded, topology{1, 2, 0})
}

func TestImageStaysOneWithRepeatedRows(t *testing.T) {
	var bars [][]float64
	for i := range 300 * 9 {
		if x, y := i/9, i%9; x != 150 {
			bars = append(bars, []float64{float64(x), float64(y)})
		}
	}
	wantTopology(t, slices.Repeat(bars, 2), topology{2, 0, 4})
	wantTopology(t, append(bars, slices.Repeat(bars[:1], 1000)...), topology{2, 0, 4})
}
