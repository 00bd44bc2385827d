package neighbors

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/graph/simple"

	"github.com/skeleton/skeleton/metric"
)

func errorOf[T any](_ T, err error) error { return err }

// searches are the ways to search a whole space.
var searches = map[string]func(context.Context, metric.Space, ...Option) (any, error){
	"KNN":     func(ctx context.Context, s metric.Space, o ...Option) (any, error) { return KNN(ctx, s, 9, o...) },
	"Nearest": func(ctx context.Context, s metric.Space, o ...Option) (any, error) { return Nearest(ctx, s, 9, o...) },
	"Radius":  func(ctx context.Context, s metric.Space, o ...Option) (any, error) { return Radius(ctx, s, 0.3, o...) },
}

func TestBadInputIsRefused(t *testing.T) {
	ctx, p := t.Context(), draw(gaussian, 1, 50, 2)
	g, x := must(KNN(ctx, p, 3)), must(NewIndex(ctx, p))
	earth := must(NewIndex(ctx, must(p.WithMetric(metric.GreatCircle))))
	_, _, nilGonum := FromGonum((*simple.UndirectedGraph)(nil))
	for want, errs := range map[error][]error{
		metric.ErrEmpty: {
			errorOf(KNN(ctx, nil, 1)), errorOf(Nearest(ctx, (*metric.Points)(nil), 1)), errorOf(Radius(ctx, new(metric.Func), 1)),
			errorOf(NewIndex(ctx, nil)), errorOf(SpatialOrder(ctx, new(metric.Points))), errorOf(Geodesic(ctx, nil)),
			errorOf(FromEdges(-1, nil)), errorOf(new(Index).Nearest([]float64{1})), errorOf((*Index)(nil).NearestAll(ctx, p, 1)),
			errorOf(x.WithinAll(ctx, nil, 1)), new(Graph).Validate(), must(new(Lists).Graph(ctx)).Validate(), must((*Lists)(nil).Graph(ctx)).Validate(), nilGonum,
		},
		metric.ErrOption: {
			errorOf(KNN(ctx, p, 0)), errorOf(Nearest(ctx, p, math.MinInt)), errorOf(Radius(ctx, p, -1)), errorOf(Radius(ctx, p, math.NaN())),
			errorOf(x.KNearest(p.Row(0), 0)), errorOf(x.Within(p.Row(0), -1)), errorOf(x.NearestAll(ctx, p, 0)),
		},
		metric.ErrRange: {
			errorOf(Geodesic(ctx, g, 50)), errorOf(Geodesic(ctx, g, -1)), errorOf(FromEdges(2, []Edge{{0, 2, 1}})),
			errorOf(x.Nearest([]float64{0, 1e200})), errorOf(earth.Nearest([]float64{0, 91})),
		},
		metric.ErrShape:     {errorOf(x.Nearest(nil)), errorOf(x.NearestAll(ctx, draw(gaussian, 1, 3, 3), 1))},
		metric.ErrNegative:  {errorOf(FromEdges(2, []Edge{{0, 1, -1}}))},
		metric.ErrNotFinite: {errorOf(FromEdges(2, []Edge{{0, 1, math.Inf(1)}})), errorOf(x.Nearest([]float64{0, math.NaN()}))},
		metric.ErrTooLarge: {
			errorOf(KNN(ctx, p, math.MaxInt, WithMemoryLimit(1000))), errorOf(Nearest(ctx, p, 5, WithMemoryLimit(1000))),
			errorOf(Radius(ctx, p, 9, WithMemoryLimit(1000))), errorOf(must(NewIndex(ctx, p, WithMemoryLimit(1000))).WithinAll(ctx, p, 9)),
		},
	} {
		for i, err := range errs {
			if !errors.Is(err, want) {
				t.Errorf("case %d gives %v, want %v", i, err, want)
			}
		}
	}
}

func TestAHugeRadiusIsRefusedEarly(t *testing.T) {
	const n = 30_000
	var calls atomic.Int64
	space := must(metric.NewFunc(n, func(_, _ int) float64 { calls.Add(1); return 1 }))
	if _, err := Radius(t.Context(), space, 1, WithMemoryLimit(1<<30)); !errors.Is(err, metric.ErrTooLarge) || calls.Load() > 100*n {
		t.Errorf("got %v after %d distances", err, calls.Load())
	}
}

func TestADistanceFunctionIsWatched(t *testing.T) {
	for name, search := range searches {
		for _, opt := range []Option{nil, WithTriangleInequality()} {
			for bad, want := range map[float64]error{math.Inf(1): metric.ErrNotFinite, -1: metric.ErrNegative} {
				space := must(metric.NewFunc(100, func(i, j int) float64 { return []float64{0.1, bad}[oneIf(i == 40 && j == 41)] }))
				if _, err := search(t.Context(), space, opt); !errors.Is(err, want) {
					t.Errorf("%s: got %v, want %v", name, err, want)
				}
			}
			ctx, cancel := context.WithCancel(t.Context())
			var calls atomic.Int64
			space := must(metric.NewFunc(3000, func(_, _ int) float64 { calls.Add(1); cancel(); return 1 }))
			if _, err := search(ctx, space, opt, WithWorkers(2)); !errors.Is(err, context.Canceled) || calls.Load() > 100 {
				t.Errorf("%s: got %v after %d distances", name, err, calls.Load())
			}
		}
	}
}

// A countdown is a context that is cancelled once it has been asked often enough.
type countdown struct {
	context.Context
	left atomic.Int64
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellationAtAnyPointGivesAnErrorOrTheResult(t *testing.T) {
	p := draw(gaussian, 1, 300, 3)
	for name, search := range searches {
		want := must(search(t.Context(), p))
		for left, err := int64(0), context.Canceled; err != nil; left++ {
			ctx := &countdown{Context: context.Background()}
			ctx.left.Store(left)
			var got any
			if got, err = search(ctx, p, WithWorkers(1)); err == nil {
				checkSame(t, name, got, want)
			}
			if err == nil && left == 0 || err != nil && !errors.Is(err, context.Canceled) {
				t.Fatalf("%s: got %v after %d checks", name, err, left)
			}
		}
	}
}

func TestProgressRisesAndWorkersDoNotMatter(t *testing.T) {
	p := draw(shapes["decimals"], 1, 1000, 3)
	for name, search := range searches {
		for _, space := range []metric.Space{p, asFunc(p)} {
			var reports []float64
			got := must(search(t.Context(), space, WithProgress(func(f float64) { reports = append(reports, f) })))
			if len(reports) < 4 || !slices.IsSorted(reports) || slices.Index(reports, 1) != len(reports)-1 {
				t.Errorf("%s reports %v", name, reports)
			}
			checkSame(t, "one worker", must(search(t.Context(), space, WithWorkers(1))), got)
		}
	}
}
