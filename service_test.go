package skeleton_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// interrupted extracts from a distance function many times, and each time has
// event answer one call of it: for calls spread over every stage, and the last of each.
func interrupted(t *testing.T, event func(cancel func(), i, j int) float64, check func(extract func() error) error) {
	points := sure(metric.NewPoints(shapes.Theta().Noisy(60, 0.03, 1).WithBackground(5, 1).Points))
	for _, space := range []*metric.Points{points, sure(points.WithMetric(metric.Manhattan))} {
		var calls atomic.Int64
		extract := func(at int64, progress func(skeleton.Progress)) error {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			calls.Store(0)
			_, err := skeleton.ExtractSpace(ctx, sure(metric.NewFunc(space.Len(), func(i, j int) float64 {
				if calls.Add(1) == at {
					return event(cancel, i, j)
				}
				return space.Distance(i, j)
			})), skeleton.WithSubset(55), skeleton.WithBase(0, 1, 2, 3, 4, 5, 6, 7, 8, 9), skeleton.WithRepair(0.1), skeleton.WithProgress(progress))
			return err
		}
		chosen := map[int64]bool{1: true}
		if err := extract(0, func(skeleton.Progress) { chosen[calls.Load()], chosen[calls.Load()+1] = true, true }); err != nil {
			t.Fatal(err)
		}
		total := calls.Load()
		for at := int64(1); at <= total; at++ {
			if !chosen[at] && at%(total/40) != 0 {
				continue
			}
			if err := check(func() error { return extract(at, nil) }); err != nil {
				t.Errorf("%v, call %d of %d: %v", space.Metric(), at, total, err)
			}
		}
	}
}

func TestBadDistanceAtAnyStageIsAnErrorThatNamesItsRows(t *testing.T) {
	for bad, want := range map[float64]error{math.NaN(): metric.ErrNotFinite, -1: metric.ErrNegative} {
		var low, high int
		interrupted(t, func(_ func(), i, j int) float64 {
			low, high = min(i, j), max(i, j)
			return bad
		}, func(extract func() error) error {
			err := extract()
			names := func(i, j int) bool { return strings.Contains(err.Error(), fmt.Sprintf("row %d, column %d", i, j)) }
			if !errors.Is(err, want) || !names(low, high) && !names(high, low) {
				return fmt.Errorf("got %v for %v between rows %d and %d", err, bad, low, high)
			}
			return nil
		})
	}
}

func TestCancellingDuringAnyDistanceGivesTheContextsError(t *testing.T) {
	interrupted(t, func(cancel func(), _, _ int) float64 {
		cancel()
		return 1
	}, func(extract func() error) error {
		if err := extract(); !errors.Is(err, context.Canceled) {
			return fmt.Errorf("got %v", err)
		}
		return nil
	})
}

var errCallback = errors.New("raised by a callback")

// wantPanic returns an error unless call panics with errCallback.
func wantPanic(call func() error) (err error) {
	defer func() {
		if value := recover(); value != errCallback {
			err = fmt.Errorf("recovered %v, and the error is %v", value, err)
		}
	}()
	return call()
}

type panickingMethod struct{}

func (panickingMethod) Embed(context.Context, metric.Space) (*embed.Result, error) {
	panic(errCallback)
}

func TestPanicInACallbackReachesTheCallerAndLeavesNoGoroutine(t *testing.T) {
	before := runtime.NumGoroutine()
	interrupted(t, func(func(), int, int) float64 { panic(errCallback) }, wantPanic)
	points := shapes.Theta().Noisy(9000, 0.02, 1).Points
	midway := func(stage skeleton.Stage) skeleton.Option {
		return skeleton.WithProgress(func(p skeleton.Progress) {
			if p.Stage == stage && p.Fraction > 0.3 {
				panic(errCallback)
			}
		})
	}
	for i, opt := range []skeleton.Option{midway(skeleton.StageNeighbors), midway(skeleton.StageReeb), skeleton.WithEmbedding(panickingMethod{})} {
		if err := wantPanic(func() error {
			_, err := skeleton.Extract(points, skeleton.WithPlain(), opt)
			return err
		}); err != nil {
			t.Errorf("option %d: %v", i, err)
		}
	}
	// A worker that has reported its end may not have exited yet.
	for deadline := time.Now().Add(10 * time.Second); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines, and there were %d", runtime.NumGoroutine(), before)
		}
	}
}

func TestExtremeScalesAreRightOrRefused(t *testing.T) {
	ctx, rows := t.Context(), shapes.Theta().Noisy(400, 0.01, 1).Points
	points := sure(metric.NewPoints(rows))
	graph := sure(neighbors.KNN(ctx, points, 12))
	forms := map[string]func(scale float64) (*skeleton.Graph, error){
		"points": func(scale float64) (*skeleton.Graph, error) {
			return skeleton.Extract(mapRows(rows, func(p []float64) []float64 { return []float64{scale * p[0], scale * p[1]} }))
		},
		"function": func(scale float64) (*skeleton.Graph, error) {
			return skeleton.ExtractSpace(ctx, sure(metric.NewFunc(len(rows), func(i, j int) float64 { return scale * points.Distance(i, j) })))
		},
		"graph": func(scale float64) (*skeleton.Graph, error) {
			var edges []neighbors.Edge
			for e := range graph.Edges() {
				edges = append(edges, neighbors.Edge{From: e.From, To: e.To, Length: scale * e.Length})
			}
			scaled, err := neighbors.FromEdges(len(rows), edges)
			if err != nil {
				return nil, err
			}
			return skeleton.ExtractGraph(ctx, scaled)
		},
	}
	for form, extract := range forms {
		for _, scale := range []float64{1e-58, 1e58} {
			g, err := extract(scale)
			if got := topologyOf(t, g, err); got != (topology{1, 2, 0}) {
				t.Errorf("%s at %g: %+v", form, scale, got)
			}
		}
		for _, scale := range []float64{1e-200, 1e200} {
			if _, err := extract(scale); !errors.Is(err, metric.ErrRange) || !strings.Contains(err.Error(), "rescale") {
				t.Errorf("%s at %g: %v", form, scale, err)
			}
		}
	}
	if _, err := skeleton.Extract([][]float64{{0}, {1}}, skeleton.WithFunction([]float64{-1e308, 1e308})); !errors.Is(err, metric.ErrRange) {
		t.Errorf("heights of 1e308: %v", err)
	}
}

func TestWorkOverTheMemoryLimitIsRefusedWithTheRemedy(t *testing.T) {
	points := shapes.Ring().Noisy(5000, 0.02, 1).Points
	for mode, opts := range modes {
		// The lists of 200 neighbours would fit, but not their graph.
		for remedy, opt := range map[string]skeleton.Option{"lower k": skeleton.WithK(200), "lower the radius": skeleton.WithRadius(10)} {
			_, err := skeleton.Extract(points, append(opts, opt, skeleton.WithMemoryLimit(16<<20))...)
			if !errors.Is(err, metric.ErrTooLarge) || !strings.Contains(err.Error(), remedy) {
				t.Errorf("%s: got %v, want to be told to %s", mode, err, remedy)
			}
		}
	}
}

func TestStarKeepsEveryLeaf(t *testing.T) {
	edges := make([]neighbors.Edge, 5000)
	for i := range edges {
		edges[i] = neighbors.Edge{To: i + 1, Length: float64(1 + i%3)}
	}
	for mode, opts := range modes {
		g, err := skeleton.ExtractGraph(t.Context(), sure(neighbors.FromEdges(len(edges)+1, edges)), opts...)
		if got := topologyOf(t, g, err); got != (topology{1, 0, len(edges)}) {
			t.Errorf("%s: %+v", mode, got)
		}
	}
}

func TestTreeIsItsOwnSkeleton(t *testing.T) {
	rng, degrees := rand.New(rand.NewPCG(1, 1)), make([]int, 3000)
	var edges []neighbors.Edge
	for v := 1; v < len(degrees); v++ {
		parent := rng.IntN(v)
		edges = append(edges, neighbors.Edge{From: parent, To: v, Length: 1 + rng.Float64()})
		degrees[parent]++
		degrees[v]++
	}
	g := sure(skeleton.ExtractGraph(t.Context(), sure(neighbors.FromEdges(len(degrees), edges))))
	got, want := g.Degrees(), slices.DeleteFunc(degrees, func(degree int) bool { return degree == 2 })
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("%d nodes, want %d with the same degrees", len(got), len(want))
	}
}

func TestHugeNeighbourhoodsOfALargeInputAreRefusedBeforeTheSearch(t *testing.T) {
	const n = 1_000_000
	for _, opt := range []skeleton.Option{skeleton.WithK(n / 2), skeleton.WithRadius(n)} {
		var calls atomic.Int64
		_, err := skeleton.ExtractSpace(t.Context(), sure(metric.NewFunc(n, func(i, j int) float64 {
			if calls.Add(1) > 20*n {
				return math.NaN()
			}
			return math.Abs(float64(i - j))
		})), opt)
		if !errors.Is(err, metric.ErrTooLarge) {
			t.Errorf("got %v after %d distances", err, calls.Load())
		}
	}
}
