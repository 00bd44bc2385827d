package embed

import (
	"math"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/skeleton/skeleton/embed/quality"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/prefix"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

func swissRoll(n int) (rolled, unrolled *metric.Points) {
	cloud, sheet := shapes.SwissRoll(n, 1)
	return must(metric.NewPoints(cloud.Points)), must(metric.NewPoints(sheet))
}

// chain returns a path of n rows and edges of length 1, closed or not.
func chain(n int, closed bool) Neighborhood {
	var edges []neighbors.Edge
	for i := range n {
		if closed || i+1 < n {
			edges = append(edges, neighbors.Edge{From: i, To: (i + 1) % n, Length: 1})
		}
	}
	return Neighborhood{Graph: must(neighbors.FromEdges(n, edges))}
}

func TestSwissRollIsUnrolled(t *testing.T) {
	rolled, sheet := swissRoll(800)
	graph := Neighborhood{K: 8}
	for _, m := range []Method{
		Isomap{Neighborhood: graph},
		Isomap{Neighborhood: graph, Landmarks: 30},
		MVU{Neighborhood: graph},
		MVU{Neighborhood: graph, Landmarks: 200},
		SMACOF{Geodesic: &graph, Landmarks: 50},
		Sammon{Geodesic: &graph, Landmarks: 50},
		CDA{Neighborhood: graph, Landmarks: 200, Epochs: 30},
		NeRV{Geodesic: &graph, Landmarks: 150, Perplexity: 40},
	} {
		if fit := must(quality.Stress(t.Context(), sheet, run(t, m, rolled).Points)); fit.ScaledStress > 0.06 {
			t.Errorf("%+v leaves a stress of %v against the flat sheet", m, fit.ScaledStress)
		}
	}
	first, along := coordinates(run(t, Eigenmaps{Neighborhood: graph}, rolled).Points).Transpose(), coordinates(sheet).Transpose()
	near(t, "correlation of the first eigenmap with length", math.Abs(stat.Correlation(first.Row(0), along.Row(0), nil)), 1, 0.02)
}

// The axes are the slowest waves on the sheet. It is over four times as long as it
// is wide, so four waves along it come before the first across it.
func TestEigenmapsFindsTheWidthOfTheRollFifth(t *testing.T) {
	rolled, sheet := swissRoll(5000)
	axes, across := coordinates(run(t, Eigenmaps{Settings: Settings{Dim: 5}}, rolled).Points).Transpose(), coordinates(sheet).Transpose().Row(1)
	for axis, want := range []float64{0, 0, 0, 0, 1} {
		near(t, "correlation with width", math.Abs(stat.Correlation(axes.Row(axis), across, nil)), want, 0.1)
	}
}

func TestMVUStraightensChainsAndRoundsCycles(t *testing.T) {
	const n = 24
	x := flat(n, 3, 3)
	line := run(t, MVU{Neighborhood: chain(n, false)}, x)
	near(t, "length of the chain", line.Points.Distance(0, n-1), n-1, 0.05)
	ring := run(t, MVU{Neighborhood: chain(n, true)}, x)
	for i := range n {
		near(t, "radius", floats.Norm(ring.Points.Row(i), 2), 0.5/math.Sin(math.Pi/n), 0.01)
	}
}

// A long cycle has a double eigenvalue, very near 0.
func TestEigenmapsOfALongCycle(t *testing.T) {
	const n = 20_000
	r := run(t, Eigenmaps{Neighborhood: chain(n, true)}, flat(n, 1, 1))
	for _, value := range r.Eigenvalues {
		near(t, "eigenvalue, as a share of the truth", value/(1-math.Cos(2*math.Pi/n)), 1, 1e-6)
	}
	near(t, "radius", floats.Norm(r.Points.Row(123), 2)*math.Sqrt(n), 1, 1e-4)
	if !r.Converged || r.Iterations > 100 {
		t.Errorf("converged is %v after %d steps", r.Converged, r.Iterations)
	}
}

func TestIsomapOfALongPath(t *testing.T) {
	const n, stride = 2*cachedRows + 7, 7919 // n is prime, so this visits every row
	var edges []neighbors.Edge
	for i := 1; i < n; i++ {
		edges = append(edges, neighbors.Edge{From: (i*stride - stride + 5) % n, To: (i*stride + 5) % n, Length: 1})
	}
	r := must(MDS{Landmarks: 8}.EmbedGraph(t.Context(), must(neighbors.FromEdges(n, edges))))
	for i := 0; i < n; i += 100 {
		near(t, "distance from the end", r.Points.Distance(5, (i*stride+5)%n), float64(i), 1e-6)
	}
}

// A large input is reordered inside, and must come back in its own order.
func TestTSNEKeepsTheOrderOfManyRows(t *testing.T) {
	x := flat(cachedRows+1, 2, 2)
	r := run(t, TSNE{Perplexity: 3, MaxIterations: 1}, x)
	near(t, "trustworthiness", must(quality.Ranks(t.Context(), x, r.Points, 12, quality.WithSample(50))).Trustworthiness, 1, 0.05)
}

func TestLocalMethodsKeepNeighborsBetterThanPCA(t *testing.T) {
	x, centres := gaussian(240, 12, 1), gaussian(12, 12, 2)
	for i := range x.Rows {
		floats.AddScaled(x.Row(i), 2, centres.Row(i%12))
	}
	trust := func(m Method) float64 {
		return must(quality.Ranks(t.Context(), asPoints(x), run(t, m, asPoints(x)).Points, 12)).Trustworthiness
	}
	floor := trust(PCA{}) + 0.03
	for _, m := range []Method{CCA{}, CDA{}, LocalMDS{}, SNE{}, NeRV{}, TSNE{}} {
		if got := trust(m); got < floor {
			t.Errorf("%T has trustworthiness %v, want %v", m, got, floor)
		}
	}
}

func TestPinnedMapStaysCentred(t *testing.T) {
	axes := coordinates(run(t, LocalMDS{Epochs: 10}, flat(100, 5, 5)).Points).Transpose()
	near(t, "centre", math.Hypot(stat.Mean(axes.Row(0), nil), stat.Mean(axes.Row(1), nil)), 0, 1e-9)
}

func TestLambdaTradesFalseNeighborsForTears(t *testing.T) {
	sphere := gaussian(200, 3, 1)
	for i := range sphere.Rows {
		floats.Scale(1/floats.Norm(sphere.Row(i), 2), sphere.Row(i))
	}
	x := asPoints(sphere)
	for _, pair := range [][2]Method{
		{NeRV{Lambda: 0.01, Perplexity: 10}, NeRV{Lambda: 1, Perplexity: 10}},
		{LocalMDS{Lambda: 1, Epochs: 50}, LocalMDS{Lambda: 0.01, Epochs: 50}},
	} {
		tearing, folding := must(quality.Ranks(t.Context(), x, run(t, pair[0], x).Points, 10)), must(quality.Ranks(t.Context(), x, run(t, pair[1], x).Points, 10))
		if tearing.Trustworthiness <= folding.Trustworthiness || tearing.Continuity >= folding.Continuity {
			t.Errorf("%T: trustworthiness %v and %v, continuity %v and %v", pair[0], tearing.Trustworthiness, folding.Trustworthiness, tearing.Continuity, folding.Continuity)
		}
	}
}

func TestZeroWeightLeavesAPairOut(t *testing.T) {
	x := flat(40, 2, 2)
	wrong := func(i, j int) bool { return i != j && (i+j)%9 == 0 }
	spoilt := must(metric.NewFunc(40, func(i, j int) float64 {
		if wrong(i, j) {
			return 2 * x.Distance(i, j)
		}
		return x.Distance(i, j)
	}))
	r := run(t, SMACOF{Weight: func(i, j int, _ float64) float64 {
		if wrong(i, j) {
			return 0
		}
		return 1
	}}, spoilt)
	near(t, "worst distance error", worstError(x, r.Points), 0, 1e-6)
}

func TestInterpolateFollowsTheMap(t *testing.T) {
	rolled, sheet := swissRoll(2200)
	known, extra := prefix.Rows(2200)[:2000], prefix.Rows(2200)[1990:]
	got := must(Interpolate(t.Context(), rolled.Subset(known), sheet.Subset(known), rolled.Subset(extra), Settings{}))
	for i, row := range extra {
		tolerance := 0.2 // rows are about 1 apart
		if row < 2000 {
			tolerance = 0
		}
		near(t, "error", floats.Distance(got.Row(i), sheet.Row(int(row)), 2), 0, tolerance)
	}
}

func TestInterpolateStaysOutOfATear(t *testing.T) {
	onCircle := func(n int, offset float64) (circle, angles *metric.Points) {
		x, y := dense.New(n, 2), dense.New(n, 1)
		for i := range n {
			y.Data[i] = 2 * math.Pi * (float64(i) + offset) / float64(n)
			x.Row(i)[1], x.Row(i)[0] = math.Sincos(y.Data[i])
		}
		return asPoints(x), asPoints(y)
	}
	circle, cut := onCircle(200, 0)
	extra, want := onCircle(600, 0.1)
	for i, angle := range must(Interpolate(t.Context(), circle, cut, extra, Settings{})).Flat() {
		near(t, "error in angle", math.Remainder(angle-want.Row(i)[0], 2*math.Pi), 0, 0.01)
	}
}

func BenchmarkMethods(b *testing.B) {
	x, _ := swissRoll(2000)
	for _, m := range []Method{PCA{}, MDS{}, Isomap{}, SMACOF{}, Sammon{}, CCA{}, CDA{}, LocalMDS{}, Eigenmaps{}, MVU{}, SNE{}, NeRV{}, TSNE{}} {
		b.Run(reflect.TypeOf(m).Name(), func(b *testing.B) {
			for b.Loop() {
				run(b, m, x)
			}
		})
	}
}
