package embed

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/embed/quality"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/prefix"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

func TestMinuteComponentIsNoError(t *testing.T) {
	x := gaussian(40, 3, 1)
	floats.Scale(1e-80, x.Slice(0, 20).Data)
	floats.AddConst(100, x.Slice(20, 40).Data)
	for _, m := range methods(Settings{}) {
		run(t, m, asPoints(x))
	}
}

// Their squares are 0, which would pass for constant data.
func TestMinuteDistancesAreRefused(t *testing.T) {
	x := flat(30, 3, 3)
	minute := must(metric.NewFunc(x.Len(), func(i, j int) float64 { return 1e-200 * x.Distance(i, j) }))
	errs := map[string]error{}
	for name, m := range methods(Settings{}) {
		_, errs[name] = m.Embed(t.Context(), minute)
	}
	_, errs["EmbedGraph"] = MDS{}.EmbedGraph(t.Context(), must(neighbors.FromEdges(2, []neighbors.Edge{{From: 0, To: 1, Length: 1e-200}})))
	_, errs["Summarize"] = quality.Summarize(t.Context(), minute, x, 5)
	_, errs["Distortion"] = quality.Distortion(t.Context(), minute, x, 5)
	_, errs["huge weights"] = SMACOF{Weight: func(int, int, float64) float64 { return 1e308 }}.Embed(t.Context(), x)
	for name, err := range errs {
		if !errors.Is(err, metric.ErrRange) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestErrorsNameTheRowsOfTheInput(t *testing.T) {
	x := flat(40, 3, 3).Subset(append(make([]int32, 10), prefix.Rows(40)...)) // 11 copies of the first
	broken := must(metric.NewFunc(x.Len(), func(i, j int) float64 {
		if i*j == 47*49 {
			return math.NaN()
		}
		return x.Distance(i, j)
	}))
	for _, m := range []Method{Isomap{}, Sammon{}, CCA{}, TSNE{}} {
		if _, err := m.Embed(t.Context(), broken); !strings.Contains(fmt.Sprint(err), "row 47, column 49") {
			t.Errorf("%T gives %v", m, err)
		}
	}
}

// paths returns a graph of count paths, each of size rows.
func paths(count, size int) *neighbors.Graph {
	var edges []neighbors.Edge
	for i := range count * size {
		if i%size > 0 {
			edges = append(edges, neighbors.Edge{From: i - 1, To: i, Length: 1})
		}
	}
	return must(neighbors.FromEdges(count*size, edges))
}

func TestComponentsShareTheBudgetOfLandmarks(t *testing.T) {
	r := must(MDS{}.EmbedGraph(t.Context(), paths(3, 1000)))
	near(t, "landmarks", float64(r.Landmarks), 3*256, 0)
	near(t, "stress", r.Cost, 0, 1e-6)
}

func TestThousandsOfComponents(t *testing.T) {
	graph, x := Neighborhood{Graph: paths(2000, 3)}, flat(6000, 1, 1)
	for _, m := range []Method{Isomap{Neighborhood: graph}, Eigenmaps{Neighborhood: graph}, CDA{Neighborhood: graph, Epochs: 2}} {
		r := run(t, m, x)
		near(t, "components", float64(r.Components), 2000, 0)
		for i, j := range must(neighbors.Nearest(t.Context(), r.Points, 1)).Index {
			if i/3 != int(j)/3 {
				t.Fatalf("%T puts row %d beside row %d", m, i, j)
			}
		}
	}
}

func TestEigenmapsOfAStar(t *testing.T) {
	const n = 100_001
	edges := make([]neighbors.Edge, n)
	for i := range edges {
		edges[i] = neighbors.Edge{To: i, Length: 1}
	}
	r := run(t, Eigenmaps{Neighborhood: Neighborhood{Graph: must(neighbors.FromEdges(n, edges))}}, flat(n, 1, 1))
	near(t, "sum of the eigenvalues", r.Cost, 2, 1e-6)
}

// A large graph is renumbered, which must not change who wins a tie on a grid.
func TestEigenmapWeightsFollowTheLists(t *testing.T) {
	const side, k = 75, 6
	x := dense.New(side*side, 2)
	for i := range x.Rows {
		x.Row(i)[0], x.Row(i)[1] = float64(i%side), float64(i/side)
	}
	m, points := Eigenmaps{Neighborhood: Neighborhood{K: k}}, asPoints(x)
	lists := must(neighbors.Nearest(t.Context(), points, k))
	half := func(i, j int32) float64 {
		if rows, _ := lists.Row(int(i)); slices.Contains(rows, j) {
			return 0.5
		}
		return 0
	}
	must(m.Neighborhood.embed(t.Context(), must(m.Resolve(points)), points, func(ctx context.Context, s Settings, p part) (layout, error) {
		weights := must(m.weights(ctx, s.Workers, p))
		for i, own := range p.names {
			for e, j := range p.graph.Neighbors(i) {
				if got, want := weights[p.graph.Offset(i)+e], half(own, p.names[j])+half(p.names[j], own); got != want {
					t.Fatalf("rows %d and %d weigh %v, want %v", own, p.names[j], got, want)
				}
			}
		}
		return layout{y: dense.New(p.len(), s.Dim)}, nil
	}))
}

// A fuse is a context that is cancelled once it has been asked so many times.
type fuse struct {
	context.Context
	left atomic.Int64
}

func (f *fuse) Err() error {
	if f.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

// Many steps stop short when cancelled, and what they leave must not be used.
func TestCancellationAtAnyCheck(t *testing.T) {
	for _, x := range []*metric.Points{flat(groupRows+2, 3, 30), blobs(2, 15)} {
		for name, m := range methods(Settings{Workers: 1}) {
			for checks := int64(0); ; checks += 1 + checks/4 {
				ctx := &fuse{Context: context.Background()}
				ctx.left.Store(checks)
				r, err := m.Embed(ctx, x)
				if ctx.left.Load() >= 0 && err == nil {
					break
				}
				if r != nil || !errors.Is(err, context.Canceled) {
					t.Fatalf("%s cancelled after %d checks gives %v", name, checks, err)
				}
			}
		}
	}
}
