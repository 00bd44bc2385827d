package skeleton_test

import (
	"context"
	"errors"
	"math"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
	"github.com/skeleton/skeleton/neighbors/sample"
	"github.com/skeleton/skeleton/persistence"
	"github.com/skeleton/skeleton/reeb"
)

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestStagesGiveTheSameGraphAsExtract(t *testing.T) {
	ctx, points := t.Context(), sure(metric.NewPoints(shapes.Random(3, 9, 2, 1).Noisy(2000, 0.01, 1).Points))
	sweep := func(s *sample.Sample) skeleton.Stages {
		height, bases, err := reeb.Heights(ctx, s.Graph)
		if err != nil {
			t.Fatal(err)
		}
		return skeleton.Stages{Space: points, Sample: s, Bases: bases, Reeb: sure(reeb.New(ctx, complex.Flag(s.Graph), height))}
	}
	exported := cmpopts.IgnoreUnexported(skeleton.Graph{})

	plain := sweep(sample.FromGraph(sure(neighbors.KNN(ctx, points, 12))))
	opts := []skeleton.Option{skeleton.WithPlain(), skeleton.WithSimplify(0.1)}
	got := sure(skeleton.NewGraph(ctx, plain, sure(persistence.Simplify(ctx, plain.Reeb, 0.1)), opts...))
	// A bare graph does not say how it was made.
	unknown := cmpopts.IgnoreFields(skeleton.Params{}, "K", "Radius")
	if diff := cmp.Diff(sure(skeleton.Extract(points, opts...)), got, exported, unknown); diff != "" {
		t.Errorf("plain:\n%s", diff)
	}

	auto := sweep(sure(sample.New(ctx, points)))
	got = sure(skeleton.NewGraph(ctx, auto, sure(persistence.Denoise(ctx, auto.Reeb, auto.Sample, points, 1))))
	if diff := cmp.Diff(sure(skeleton.Extract(points)), got, exported); diff != "" {
		t.Errorf("automatic:\n%s", diff)
	}
}

var modes = map[string][]skeleton.Option{"automatic": nil, "plain": {skeleton.WithPlain()}}

func TestTrivialInputs(t *testing.T) {
	for name, c := range map[string]struct {
		points [][]float64
		length float64
	}{
		"one point":        {[][]float64{{1, 2}}, 0},
		"identical points": {slices.Repeat([][]float64{{0.1, 0.7}}, 50), 0},
		"two points":       {[][]float64{{0, 0}, {3, 4}}, 5},
		"1-D":              {[][]float64{{0}, {1}, {2}, {3}, {4}}, 4},
	} {
		for mode, opts := range modes {
			t.Run(name+" "+mode, func(t *testing.T) {
				want, arc := topology{1, 0, 2}, 0
				if c.length == 0 {
					want, arc = topology{1, 0, 0}, -1
				}
				g := wantTopology(t, c.points, want, opts...)
				if len(g.Phi) != len(c.points) || slices.ContainsFunc(g.Phi, func(p skeleton.Place) bool { return p.Arc != arc }) {
					t.Errorf("Phi is %v", g.Phi)
				}
				if c.length > 0 && math.Abs(g.Arcs[0].Length-c.length) > 1e-6 {
					t.Errorf("length %v, want %v", g.Arcs[0].Length, c.length)
				}
			})
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	points := shapes.Line().Noisy(20, 0.01, 1).Points
	for mentions, opts := range map[string][]skeleton.Option{
		"k and a radius":        {skeleton.WithK(3), skeleton.WithRadius(1)},
		"a function and a base": {skeleton.WithBase(0), skeleton.WithFunction(make([]float64, 20))},
		"threshold and a":       {skeleton.WithSimplify(1), skeleton.WithDetail(2)},
		"plain":                 {skeleton.WithPlain(), skeleton.WithDetail(2)},
		"k must":                {skeleton.WithK(0)},
		"radius must":           {skeleton.WithRadius(math.NaN())},
		"simplify by must":      {skeleton.WithSimplify(-1)},
		"row 20":                {skeleton.WithBase(20)},
		"3 values for 20 rows":  {skeleton.WithFunction(make([]float64, 3))},
	} {
		if _, err := skeleton.Extract(points, opts...); !errors.Is(err, metric.ErrOption) || !strings.Contains(err.Error(), mentions) {
			t.Errorf("got %v, want an invalid option that mentions %q", err, mentions)
		}
	}
}

func TestResultIsTheSameForAnyWorkersAndConcurrently(t *testing.T) {
	points := shapes.Theta().Noisy(5000, 0.03, 2).WithBackground(100, 2).Points
	for mode, opts := range modes {
		var graphs [3]*skeleton.Graph
		var group sync.WaitGroup
		for workers := range graphs {
			group.Go(func() {
				graphs[workers] = sure(skeleton.Extract(points, append(opts, skeleton.WithWorkers(workers))...))
			})
		}
		group.Wait()
		if !reflect.DeepEqual(graphs[0], graphs[1]) || !reflect.DeepEqual(graphs[1], graphs[2]) {
			t.Errorf("%s: the graphs differ", mode)
		}
	}
}

func TestEveryStageReportsAndCanBeCancelled(t *testing.T) {
	points := sure(metric.NewPoints(shapes.Ring().Noisy(500, 0.03, 3).Points))
	for mode, opts := range modes {
		for _, stage := range []skeleton.Stage{skeleton.StageNeighbors, skeleton.StageReeb, skeleton.StagePersistence, skeleton.StageArcs, skeleton.StagePhi} {
			ctx, cancel := context.WithCancel(t.Context())
			_, err := skeleton.ExtractSpace(ctx, points, append(opts, skeleton.WithProgress(func(p skeleton.Progress) {
				if p.Stage == stage {
					cancel()
				}
			}))...)
			if cancel(); !errors.Is(err, context.Canceled) {
				t.Errorf("%s, cancelled in %s: %v", mode, stage, err)
			}
		}
	}
}

func TestRepairClosesAGap(t *testing.T) {
	points := slices.DeleteFunc(shapes.Ring().Noisy(2000, 0.01, 4).Points, func(p []float64) bool { return p[0] > 0 && math.Abs(p[1]) < 0.15 })
	for _, opts := range [][]skeleton.Option{nil, {skeleton.WithPlain(), skeleton.WithSimplify(0.2)}} {
		wantTopology(t, points, topology{1, 0, 2}, opts...)
		g := sure(skeleton.Extract(points, append(opts, skeleton.WithRepair(0.5))...))
		if _, loops := g.Betti(); loops != 1 || !slices.ContainsFunc(g.Arcs, func(a skeleton.Arc) bool { return a.Repaired }) {
			t.Errorf("%d loops, or no arc is marked as repaired", loops)
		}
	}
}

func TestBaseAndFunctionGiveTheHeights(t *testing.T) {
	points := shapes.Theta().Noisy(1500, 0.02, 5).Points
	height := make([]float64, len(points))
	for i, p := range points {
		height[i] = 1000 * (p[0] + 2*p[1])
	}
	g := wantTopology(t, points, topology{1, 2, 0}, skeleton.WithFunction(height))
	for _, f := range g.Diagram {
		if f.Low != height[f.LowVertex] || f.High != height[f.HighVertex] {
			t.Errorf("%+v is not at the heights of its rows", f)
		}
	}
	if g := wantTopology(t, points, topology{1, 2, 0}, skeleton.WithBase(7)); !slices.Equal(g.Params.Bases, []int{7}) {
		t.Errorf("bases %v", g.Params.Bases)
	}
}

func TestKeptFeaturesAreThoseOfTheGraph(t *testing.T) {
	g := sure(skeleton.Extract(shapes.Beside(shapes.Theta(), shapes.Y()).Noisy(4000, 0.04, 6).Points))
	kept := map[persistence.Kind]int{}
	for _, f := range g.Diagram {
		if f.Kept {
			kept[f.Kind]++
		}
	}
	if want := map[persistence.Kind]int{persistence.Component: 2, persistence.Loop: 2, persistence.UpBranch: 1}; !reflect.DeepEqual(kept, want) {
		t.Errorf("kept %v of %d features, want %v", kept, len(g.Diagram), want)
	}
}

func TestLowThresholdKeepsTheLargeLoops(t *testing.T) {
	g := sure(skeleton.Extract(shapes.Theta().Noisy(3000, 0.06, 1).Points, skeleton.WithSimplify(0.03)))
	long := slices.DeleteFunc(sure(g.Loops(t.Context())), func(l skeleton.Loop) bool { return l.Length < 4 })
	if len(long) != 2 || slices.Max(g.Degrees()) > 16 {
		t.Errorf("%d long loops, and a node of degree %d", len(long), slices.Max(g.Degrees()))
	}
}

func TestGreatCircleCrossesTheDateLine(t *testing.T) {
	rows := mapRows(shapes.Ring().Noisy(1000, 0.02, 7).Points, func(p []float64) []float64 {
		return []float64{math.Mod(p[0]+360, 360) - 180, p[1]}
	})
	g, err := skeleton.Extract(sure(sure(metric.NewPoints(rows)).WithMetric(metric.GreatCircle)))
	want := 2 * math.Pi * metric.EarthRadius * math.Pi / 180
	if got := topologyOf(t, g, err); got != (topology{1, 1, 0}) || math.Abs(g.Arcs[0].Length/want-1) > 0.01 {
		t.Errorf("%+v of length %v, want a ring of %v", got, g.Arcs[0].Length, want)
	}
}

func TestEmbeddingCarriesTheCurves(t *testing.T) {
	points := sure(metric.NewPoints(shapes.Y().Noisy(1000, 0.01, 8).Lifted(10, 0.02, 8).Points))
	g := sure(skeleton.Extract(points, skeleton.WithEmbedding(embed.PCA{})))
	projection := sure(embed.PCA{}.Fit(t.Context(), points))
	if err := g.Validate(); err != nil || g.Embedding().Points.Len() != points.Len() {
		t.Fatal(err, g.Embedding())
	}
	for _, arc := range g.Arcs {
		want := sure(projection.Project(t.Context(), sure(metric.NewPoints(arc.Path))))
		for i, got := range arc.Embedded {
			if metric.Euclidean.Distance(got, want.Row(i)) > 0.01 {
				t.Errorf("a vertex went to %v, want %v", got, want.Row(i))
			}
		}
	}
}

func TestRootLinksNoPlottingFormatOrCommandLine(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".").Output()
	if errors.Is(err, exec.ErrNotFound) {
		t.Skip("needs the go command")
	}
	if err != nil || !strings.Contains(string(out), "skeleton/reeb") {
		t.Fatal(err)
	}
	for _, banned := range []string{"gonum.org/v1/plot", "skeleton/format", "skeleton/view", "kong", "progressbar", "npyio", "x/text", "x/tools"} {
		if strings.Contains(string(out), banned) {
			t.Errorf("the root package links %s", banned)
		}
	}
}

func TestThresholdInTheUnitsOfAFunctionLeavesNoStubs(t *testing.T) {
	points := shapes.Ring().Noisy(3000, 0.05, 1).Points
	height := make([]float64, len(points))
	for i, p := range points {
		height[i] = 1000 * p[1]
	}
	wantTopology(t, points, topology{1, 1, 0}, skeleton.WithFunction(height), skeleton.WithSimplify(500))
}

func TestFunctionOfFewValuesKeepsALoop(t *testing.T) {
	for seed := range uint64(8) {
		points := shapes.Ring().Noisy(12_000, 0.03, seed).Points
		days := make([]float64, len(points))
		for i, p := range points {
			days[i] = math.Floor(3 * p[0])
		}
		wantTopology(t, points, topology{1, 1, 0}, skeleton.WithFunction(days))
	}
}

func TestRadiusLeavesNoSpecks(t *testing.T) {
	wantTopology(t, shapes.Ring().Noisy(20_000, 0.05, 1).Points, topology{1, 1, 0}, skeleton.WithRadius(0.015))
}
