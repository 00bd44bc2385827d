package skeleton

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/internal/quantile"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

func TestTrustTellsRealFromInvented(t *testing.T) {
	const runs = 6
	points, _ := metric.NewPoints(shapes.Beside(shapes.Theta(), shapes.Y()).Noisy(2000, 0.05, 1).Points)
	distances, _ := metric.NewFunc(points.Len(), points.Distance)
	graph, _ := neighbors.KNN(t.Context(), points, 10)
	for name, space := range map[string]metric.Space{"points": points, "distances": distances, "graph": nil} {
		assess := func(opts ...Option) (g *Graph, trust Trust) {
			var err error
			if space == nil {
				g = succeed(t)(ExtractGraph(t.Context(), graph, opts...))
				trust, err = g.ResampleGraph(t.Context(), graph, runs, opts...)
			} else {
				g = succeed(t)(ExtractSpace(t.Context(), space, opts...))
				trust, err = g.Resample(t.Context(), space, runs, opts...)
			}
			if err != nil {
				t.Fatal(err)
			}
			return g, trust
		}
		if _, trust := assess(); len(trust.Loops) != 2 || slices.Min(slices.Concat(trust.Arcs, trust.Loops)) < 0.8 {
			t.Errorf("%s: real features have %v", name, trust)
		}
		// The theta's two loops are the longest, and the rest are holes in the noise.
		_, trust := assess(WithPlain(), WithSimplify(0.01))
		invented := len(trust.Loops) - 2
		if invented < 10 || quantile.Median(slices.Clone(trust.Loops[:invented])) > 0.35 || slices.Min(trust.Loops[invented:]) < 0.8 {
			t.Errorf("%s: with too low a threshold, loops have %.1f", name, trust.Loops)
		}
	}
}

func TestTrustDoubtsAnArcThatTheDataLacks(t *testing.T) {
	points, _ := metric.NewPoints(shapes.Line().Noisy(1500, 0.05, 1).Points)
	g := drawn(metric.Euclidean, [][]float64{{-1, 0}, {0, 0}, {1, 0}, {0.3, 0.1}}, [2]int{0, 1}, [2]int{1, 2}, [2]int{1, 3})
	projector, _ := g.Projector(t.Context())
	projections, _ := projector.ProjectAll(t.Context(), points, 0)
	for _, p := range projections {
		g.Phi = append(g.Phi, p.Place)
	}
	if trust, err := g.Resample(t.Context(), points, 5); err != nil || !slices.Equal(trust.Arcs, []float64{1, 1, 0}) {
		t.Errorf("got %v, %v", trust, err)
	}
}

func TestTrustInARepairNeedsTheRepair(t *testing.T) {
	broken := slices.DeleteFunc(shapes.Ring().Noisy(1500, 0.02, 1).Points, func(p []float64) bool { return p[0] > 0 && p[1]*p[1] < 0.2*0.2 })
	points, _ := metric.NewPoints(broken)
	g := succeed(t)(Extract(points, WithRepair(0.8)))
	with, _ := g.Resample(t.Context(), points, 4, WithRepair(0.8))
	without, _ := g.Resample(t.Context(), points, 4)
	if !slices.Equal(with.Loops, []float64{1}) || !slices.Equal(without.Loops, []float64{0}) {
		t.Errorf("with repair %v, and without %v", with, without)
	}
}

func TestResampleIsRepeatableAndFollowsRows(t *testing.T) {
	cloud := shapes.Ring().Noisy(400, 0.08, 1)
	points, _ := metric.NewPoints(cloud.Points)
	var height []float64
	for _, p := range cloud.Points {
		height = append(height, p[1])
	}
	for _, heights := range []Option{WithBase(399), WithFunction(height)} {
		g := succeed(t)(Extract(points, WithPlain(), heights))
		want, err := g.Resample(t.Context(), points, 3, WithPlain(), heights, WithWorkers(1))
		if err != nil || want.Loops[len(want.Loops)-1] != 1 {
			t.Fatalf("got %v, %v", want, err)
		}
		padded := succeed(t)(g.InsertRows([]int{0, 7}))
		if got, err := padded.Resample(t.Context(), points, 3, WithPlain(), heights); !reflect.DeepEqual(got, want) {
			t.Errorf("with skipped rows %v, %v; want %v", got, err, want)
		}
		if again := succeed(t)(padded.Resimplify(t.Context())); !slices.Equal(again.Phi, padded.Phi) {
			t.Error("Resimplify forgot the skipped rows")
		}
	}
}

func TestResampleRefusesBadArguments(t *testing.T) {
	points, _ := metric.NewPoints([][]float64{{0, 0}})
	g := succeed(t)(Extract(points))
	second := func(_ Trust, err error) error { return err }
	for i, c := range [][2]error{
		{second(g.Resample(t.Context(), points, 1)), nil},
		{second(g.Resample(t.Context(), points, 0)), metric.ErrOption},
		{second(g.Resample(t.Context(), nil, 1)), metric.ErrEmpty},
		{second(g.ResampleGraph(t.Context(), nil, 1)), metric.ErrEmpty},
		{second(theta().Resample(t.Context(), points, 1)), metric.ErrShape},
		{second((*Graph)(nil).Resample(t.Context(), points, 1)), ErrInvalid},
	} {
		if !errors.Is(c[0], c[1]) {
			t.Errorf("case %d gave %v, want %v", i, c[0], c[1])
		}
	}
}
