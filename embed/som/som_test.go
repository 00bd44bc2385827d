package som_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/quality"
	"github.com/skeleton/skeleton/embed/som"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// clusters returns rows around the tips of the axes, which no plane shows apart.
func clusters(n, dim int) *metric.Points {
	random, data := rand.New(rand.NewPCG(1, 2)), make([]float64, n*dim)
	for i := range data {
		data[i] = 0.15 * random.NormFloat64()
		if i%dim == i/dim%dim {
			data[i]++
		}
	}
	return must(metric.NewFlat(data, dim))
}

func methods(s embed.Settings) map[string]embed.Method {
	return map[string]embed.Method{
		"online": som.SOM{Settings: s}, "batch": som.SOM{Settings: s, Batch: true},
		"xom": som.XOM{Settings: s}, "ne-xom": som.NEXOM{Settings: s}, "landmarks": som.NEXOM{Settings: s, Landmarks: 200},
	}
}

func TestMethodsKeepNeighboursBetterThanPCA(t *testing.T) {
	points := clusters(360, 12)
	cubed := must(metric.NewFunc(points.Len(), func(i, j int) float64 { return math.Pow(points.Distance(i, j), 3) })) // not a metric
	trust := func(m embed.Method, space metric.Space) float64 {
		return must(quality.Ranks(t.Context(), points, must(m.Embed(t.Context(), space)).Points, 10)).Trustworthiness
	}
	floor := trust(embed.PCA{}, points) + 0.03
	for name, m := range methods(embed.Settings{}) {
		for _, space := range []metric.Space{points, cubed} {
			if got := trust(m, space); got < floor {
				t.Errorf("%s on %T: trustworthiness %.3f, want %.3f", name, space, got, floor)
			}
		}
	}
}

func TestDegenerateInput(t *testing.T) {
	for _, rows := range [][][]float64{{{1, 2}}, {{1}, {2}}, slices.Repeat([][]float64{{3, 3, 3}}, 40), slices.Repeat([][]float64{{0, 1e50}, {0, -1e50}, {0, 0}}, 9)} {
		points := must(metric.NewPoints(rows))
		for dim := 1; dim <= 3; dim++ {
			for name, m := range methods(embed.Settings{Dim: dim}) {
				if r, err := m.Embed(t.Context(), points); err != nil || r.Points.Len() != len(rows) || r.Points.Dim() != dim || math.IsNaN(r.Cost) {
					t.Errorf("%s of %v in %d-D: %+v, %v", name, rows[0], dim, r, err)
				}
			}
		}
		must(must(som.TRN{}.Fit(t.Context(), points)).Graph())
		for _, prototypes := range []int{0, 5} {
			mixture := must(som.GaussianGraph{Prototypes: prototypes}.Fit(t.Context(), points))
			if must(mixture.Graph()); math.IsNaN(mixture.BIC + mixture.Noise) {
				t.Errorf("mixture of %v: %+v", rows[0], mixture)
			}
		}
	}
}

func TestBadOptions(t *testing.T) {
	for _, c := range []struct {
		method embed.Method
		want   error
	}{
		{som.SOM{Shape: []int{3, 0}}, metric.ErrOption},
		{som.SOM{Shape: []int{1 << 30, 1 << 30, 1 << 30}}, metric.ErrTooLarge},
		{som.SOM{Rate: 2}, metric.ErrOption},
		{som.SOM{Width: math.NaN()}, metric.ErrOption},
		{som.XOM{Landmarks: -1}, metric.ErrOption},
	} {
		if _, err := c.method.Embed(t.Context(), clusters(20, 2)); !errors.Is(err, c.want) {
			t.Errorf("%+v: got %v, want %v", c.method, err, c.want)
		}
	}
	for _, m := range []*som.Map{nil, {}} {
		if _, err := m.Match(t.Context(), clusters(20, 2)); !errors.Is(err, metric.ErrEmpty) || len(m.UMatrix()) > 0 || m.Position(0) != nil {
			t.Errorf("an untrained map gave %v", err)
		}
	}
}

func TestViewsShowTheGapBetweenClusters(t *testing.T) {
	points := clusters(400, 2)
	for _, batch := range []bool{false, true} {
		m := must(som.SOM{Shape: []int{12, 4}, Batch: batch}.Train(t.Context(), points))
		matches := must(m.Match(t.Context(), points))
		if matches.TopographicError > 0.05 || matches.QuantizationError > 0.08 {
			t.Errorf("errors of %v and %v", matches.TopographicError, matches.QuantizationError)
		}
		heights := m.UMatrix()
		if x := m.Position(slices.Index(heights, slices.Max(heights)))[0]; x != 5 && x != 6 {
			t.Errorf("the U-matrix peaks in column %d, not in the middle", x)
		}
		colours, distances := must(m.Similarity(t.Context())), must(m.DistancesFrom(0))
		if colours[0][0]*colours[11][0] > -0.5 || distances[0] != 0 || distances[11] < 1.4 {
			t.Errorf("the two ends have colours %v and %v, and are %v apart", colours[0], colours[11], distances[11])
		}
		rows := 0.0
		for _, e := range matches.Connections() {
			rows += e.Weight
		}
		if rows != 400 {
			t.Errorf("CONN counts %v rows", rows)
		}
		overlay := must(matches.Overlay(t.Context(), must(neighbors.KNN(t.Context(), points, 3))))
		if len(overlay) < 40 || slices.ContainsFunc(overlay, func(e som.Edge) bool { return distances[e.From] < 0.5 && distances[e.To] > 1.2 }) {
			t.Errorf("the overlay has too few edges, or crosses the gap: %v", overlay)
		}
	}
}

func TestTopographicErrorSeesFolds(t *testing.T) {
	points := clusters(1000, 6)
	m := must(som.SOM{Shape: []int{120}}.Train(t.Context(), points))
	if got := must(m.Match(t.Context(), points)).TopographicError; got < 0.05 {
		t.Errorf("a line through 6-D blobs has an error of only %v", got)
	}
}

func BenchmarkSOM(b *testing.B) {
	points := clusters(20000, 64)
	for b.Loop() {
		must(som.SOM{Shape: []int{20, 20}, Epochs: 1, Width: 3}.Train(b.Context(), points))
	}
}

func BenchmarkNEXOM(b *testing.B) {
	points := clusters(2000, 64)
	for b.Loop() {
		must(som.NEXOM{}.Embed(b.Context(), points))
	}
}
