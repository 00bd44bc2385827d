package embed

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/prefix"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// methods returns every method, and every route through each, with few steps.
func methods(s Settings) map[string]Method {
	graph := &Neighborhood{K: 4}
	return map[string]Method{
		"PCA":               PCA{Settings: s},
		"MDS":               MDS{Settings: s},
		"MDS landmarks":     MDS{Settings: s, Landmarks: 9},
		"Isomap":            Isomap{Settings: s},
		"Isomap radius":     Isomap{Settings: s, Neighborhood: Neighborhood{Radius: 1}, Landmarks: 9},
		"SMACOF":            SMACOF{Settings: s, MaxIterations: 20},
		"SMACOF landmarks":  SMACOF{Settings: s, MaxIterations: 20, Landmarks: 9},
		"Sammon":            Sammon{Settings: s, MaxIterations: 20},
		"Sammon geodesic":   Sammon{Settings: s, MaxIterations: 20, Landmarks: 9, Geodesic: graph},
		"CCA":               CCA{Settings: s, Epochs: 3},
		"CDA":               CDA{Settings: s, Epochs: 3, Landmarks: 9},
		"LocalMDS":          LocalMDS{Settings: s, Epochs: 3},
		"Eigenmaps":         Eigenmaps{Settings: s},
		"Eigenmaps heat":    Eigenmaps{Settings: s, Neighborhood: *graph, Width: 0.3},
		"MVU":               MVU{Settings: s, MaxIterations: 20},
		"MVU landmarks":     MVU{Settings: s, MaxIterations: 20, Landmarks: 9},
		"SNE":               SNE{Settings: s, MaxIterations: 10},
		"NeRV":              NeRV{Settings: s, MaxIterations: 10, Perplexity: 5},
		"NeRV one landmark": NeRV{Settings: s, MaxIterations: 10, Landmarks: 1, Geodesic: graph},
		"TSNE":              TSNE{Settings: s, MaxIterations: 30},
	}
}

func scaled(m dense.Matrix, factor float64) *metric.Points {
	floats.Scale(factor, m.Data)
	return asPoints(m)
}

// blobs returns count far groups of size rows each.
func blobs(count, size int) *metric.Points {
	x, centres := gaussian(count*size, 3, 1), gaussian(count, 3, 2)
	for i := range x.Rows {
		floats.AddScaled(x.Row(i), 1000, centres.Row(i/size))
	}
	return asPoints(x)
}

func TestAwkwardInputs(t *testing.T) {
	copies := prefix.Rows(90)
	for i := range copies {
		copies[i] = max(0, copies[i]%45-20)
	}
	simplex := must(metric.NewFunc(30, func(i, j int) float64 { return min(1, math.Abs(float64(i-j))) }))
	inputs := map[string]metric.Space{
		"one row":       flat(1, 2, 3),
		"two rows":      flat(2, 2, 3),
		"three rows":    flat(3, 2, 3),
		"four rows":     flat(4, 2, 3),
		"constant":      flat(1, 2, 3).Subset(make([]int32, 30)),
		"copies":        flat(30, 3, 3).Subset(copies),
		"opaque copies": opaque(flat(30, 3, 3).Subset(copies)),
		"one column":    flat(30, 1, 1),
		"wide":          flat(8, 20, 100),
		"huge":          scaled(gaussian(30, 3, 1), 1e55),
		"tiny":          scaled(gaussian(30, 3, 1), 1e-55),
		"far groups":    blobs(3, 15),
		"equidistant":   simplex,
		"not a metric":  must(metric.NewFunc(30, func(i, j int) float64 { return float64(i*j%7+1) * simplex.Distance(i, j) })),
		"angular":       must(flat(30, 3, 3).WithMetric(metric.Angular)),
	}
	for _, dim := range []int{1, 2, 5} {
		for name, m := range methods(Settings{Dim: dim}) {
			for input, space := range inputs {
				what := fmt.Sprintf("%s on %s in %d-D", name, input, dim)
				r, err := m.Embed(t.Context(), space)
				if err != nil {
					t.Errorf("%s: %v", what, err)
					continue
				}
				if r.Points.Len() != space.Len() || r.Points.Dim() != dim || math.IsNaN(r.Cost) || math.IsInf(r.Cost, 0) {
					t.Errorf("%s: %d by %d, cost %v", what, r.Points.Len(), r.Points.Dim(), r.Cost)
				}
				size := floats.Norm(r.Points.Flat(), math.Inf(1))
				if size == 0 && space.Distance(0, space.Len()-1) > 0 && name != "NeRV one landmark" {
					t.Errorf("%s: every row is at the origin", what)
				}
				for i := range space.Len() {
					for j := range i {
						if space.Distance(i, j) == 0 && r.Points.Distance(i, j) > 1e-9*size {
							t.Fatalf("%s: the copies %d and %d are %v apart", what, i, j, r.Points.Distance(i, j))
						}
					}
				}
			}
		}
	}
}

func TestNearCopiesDoNotStallSammon(t *testing.T) {
	x := flat(50, 5, 5)
	twice := slices.Repeat(x.Flat(), 2)
	floats.AddScaled(twice, 1e-13, gaussian(100, 5, 3).Data)
	near(t, "cost with near copies", run(t, Sammon{}, asPoints(dense.View(twice, 5))).Cost/run(t, Sammon{}, x).Cost, 1, 0.03)
}

func TestFarOutlierDoesNotHideTheSecondAxis(t *testing.T) {
	x := gaussian(200, 40, 1)
	x.Data[0] = 1e6
	var svd stat.PC
	svd.PrincipalComponents(mat.NewDense(x.Rows, x.Cols, x.Data), nil)
	for _, m := range []Method{PCA{}, MDS{}} {
		near(t, "second variance", run(t, m, asPoints(x)).Eigenvalues[1], svd.VarsTo(nil)[1], 1e-3)
	}
}

func TestResultDependsOnSeedAlone(t *testing.T) {
	x := flat(300, 4, 10)
	input, many := slices.Clone(x.Flat()), methods(Settings{Seed: 7})
	for name, one := range methods(Settings{Seed: 7, Workers: 1}) {
		if !slices.Equal(run(t, one, x).Points.Flat(), run(t, many[name], x).Points.Flat()) {
			t.Errorf("%s depends on the number of workers", name)
		}
	}
	if !slices.Equal(input, x.Flat()) {
		t.Error("the input was changed")
	}
}

func TestProgressRisesToOne(t *testing.T) {
	var told []float64
	for name, m := range methods(Settings{Progress: func(fraction float64) { told = append(told, fraction) }}) {
		for _, x := range []*metric.Points{flat(60, 3, 3), blobs(3, 20)} {
			told = nil
			if run(t, m, x); len(told) < 2 || !slices.IsSorted(told) || told[0] < 0 || told[len(told)-1] != 1 {
				t.Errorf("%s reported %v", name, told)
			}
		}
	}
}

func TestCancellationStopsEveryStage(t *testing.T) {
	x := flat(100, 3, 3)
	for _, after := range []float64{0, 0.15, 0.5} {
		for name := range methods(Settings{}) {
			ctx, cancel := context.WithCancel(t.Context())
			m := methods(Settings{Progress: func(fraction float64) {
				if fraction > after && fraction < 1 {
					cancel()
				}
			}})[name]
			if _, err := m.Embed(ctx, x); !errors.Is(err, ctx.Err()) {
				t.Errorf("%s cancelled after %v gives %v", name, after, err)
			}
			cancel()
		}
	}
}

func TestBadInputIsRefused(t *testing.T) {
	x := flat(50, 3, 3)
	broken := must(metric.NewFunc(50, func(i, j int) float64 { return math.NaN() }))
	for _, c := range []struct {
		settings Settings
		space    metric.Space
		want     error
	}{
		{Settings{}, nil, metric.ErrEmpty},
		{Settings{}, (*metric.Points)(nil), metric.ErrEmpty},
		{Settings{}, broken, metric.ErrNotFinite},
		{Settings{Dim: -1}, x, metric.ErrOption},
		{Settings{Dim: math.MaxInt32}, x, metric.ErrTooLarge},
		{Settings{MemoryLimit: 100}, x, metric.ErrTooLarge},
	} {
		for name, m := range methods(c.settings) {
			if _, err := m.Embed(t.Context(), c.space); !errors.Is(err, c.want) {
				t.Errorf("%s gives %v, want %v", name, err, c.want)
			}
		}
	}
	for m, want := range map[Method]error{
		&Isomap{Neighborhood: Neighborhood{K: 3, Radius: 1}}:          metric.ErrOption,
		&Isomap{Neighborhood: Neighborhood{Radius: math.NaN()}}:       metric.ErrOption,
		&MVU{Neighborhood: Neighborhood{Graph: new(neighbors.Graph)}}: metric.ErrShape,
		&NeRV{Lambda: 2}:       metric.ErrOption,
		&TSNE{Perplexity: 0.5}: metric.ErrOption,
		&CCA{Epochs: -1}:       metric.ErrOption,
		&SMACOF{Weight: func(int, int, float64) float64 { return -1 }}:   metric.ErrOption,
		&SNE{Settings: Settings{MemoryLimit: 10_000}, Landmarks: 50}:     metric.ErrTooLarge,
		&SMACOF{Settings: Settings{MemoryLimit: 10_000}, Landmarks: 999}: metric.ErrTooLarge,
	} {
		if _, err := m.Embed(t.Context(), x); !errors.Is(err, want) {
			t.Errorf("%+v gives %v, want %v", m, err, want)
		}
	}
	if _, err := (MDS{}).EmbedGraph(t.Context(), nil); !errors.Is(err, metric.ErrEmpty) {
		t.Errorf("a nil graph gives %v", err)
	}
}

func TestGraphMethodsKeepGroupsApart(t *testing.T) {
	x := blobs(5, 20)
	for _, m := range []Method{Isomap{}, CDA{Epochs: 5}, Eigenmaps{}, MVU{MaxIterations: 50}} {
		r := run(t, m, x)
		near(t, "components", float64(r.Components), 5, 0)
		for i, j := range must(neighbors.Nearest(t.Context(), r.Points, 1)).Index {
			if i/20 != int(j)/20 {
				t.Errorf("%T puts row %d beside row %d", m, i, j)
			}
		}
	}
}
