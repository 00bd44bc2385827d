package fit_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/principal"
	"github.com/skeleton/skeleton/embed/som"
	"github.com/skeleton/skeleton/metric"
)

// These tests hold every method that is built on this package to one contract.

// An outcome is the numbers of a result: those in the units of the points, and
// those that have none.
type outcome struct{ scaled, pure []float64 }

type method func(ctx context.Context, points *metric.Points) (outcome, error)

// adapt makes a method of a Fit or a Train, and a way to read its result.
func adapt[S metric.Space, R any](run func(context.Context, S) (R, error), read func(R) outcome) method {
	return func(ctx context.Context, points *metric.Points) (outcome, error) {
		result, err := run(ctx, any(points).(S))
		if err != nil {
			return outcome{}, err
		}
		return read(result), nil
	}
}

func embedding(m embed.Method) method {
	return adapt(m.Embed, func(r *embed.Result) outcome {
		return outcome{pure: slices.Concat(r.Points.Flat(), []float64{0 * r.Cost})}
	})
}

func network(n *som.Network) outcome {
	o := outcome{scaled: n.Prototypes.Flat()}
	for _, e := range n.Edges {
		o.pure = append(o.pure, float64(e.From), float64(e.To), e.Weight)
	}
	for _, p := range n.Nearest {
		o.scaled = append(o.scaled, n.Prototypes.Row(int(p))[0])
	}
	return o
}

func mixture(m *som.Mixture) outcome {
	o := network(&m.Network)
	return outcome{append(o.scaled, m.Noise), append(o.pure, 0*m.BIC)}
}

func curve(c *principal.Curve) outcome {
	return outcome{append(slices.Concat(c.Path...), c.Length, c.Residual), c.T}
}

func graph(g *principal.Graph) outcome {
	return outcome{scaled: append(slices.Concat(g.Vertices...), g.Residual)}
}

func crests(c *principal.Crests) outcome {
	return outcome{scaled: slices.Concat(c.Points.Flat(), []float64{c.Bandwidth})}
}

func methods(s embed.Settings) map[string]method {
	return map[string]method{
		"SOM":           embedding(som.SOM{Settings: s, Epochs: 2}),
		"batch SOM":     embedding(som.SOM{Settings: s, Batch: true}),
		"XOM":           embedding(som.XOM{Settings: s, Epochs: 3}),
		"NEXOM":         embedding(som.NEXOM{Settings: s, Epochs: 3, Landmarks: 30}),
		"TRN":           adapt(som.TRN{Settings: s, Steps: 1000}.Fit, network),
		"GaussianGraph": adapt(som.GaussianGraph{Settings: s, Prototypes: 7}.Fit, mixture),
		"open curve":    adapt(principal.HastieStuetzle{Settings: s}.Fit, curve),
		"closed curve":  adapt(principal.HastieStuetzle{Settings: s, Closed: true}.Fit, curve),
		"open line":     adapt(principal.PolygonalLine{Settings: s}.Fit, curve),
		"closed line":   adapt(principal.PolygonalLine{Settings: s, Closed: true}.Fit, curve),
		"KeglGraph":     adapt(principal.KeglGraph{Settings: s}.Fit, graph),
		"Ridge":         adapt(principal.Ridge{Settings: s}.Fit, crests),
	}
}

// table returns n rows whose values are given by their row and column.
func table(t *testing.T, n, dim int, value func(row, column int) float64) *metric.Points {
	data := make([]float64, n*dim)
	for i := range data {
		data[i] = value(i/dim, i%dim)
	}
	points, err := metric.NewFlat(data, dim)
	if err != nil {
		t.Fatal(err)
	}
	return points
}

// arch is most of a noisy ellipse in the first two columns, and noise in any others.
func arch(row, column int) float64 {
	noise := 0.04 * rand.New(rand.NewPCG(uint64(row), uint64(column))).NormFloat64()
	sin, cos := math.Sincos(4 * math.Mod(float64(row)*math.Phi, 1))
	return noise + []float64{2 * cos, sin, 0}[min(column, 2)]
}

func expectFinite(t *testing.T, name string, m method, points *metric.Points) {
	t.Helper()
	o, err := m(t.Context(), points)
	if err != nil || slices.ContainsFunc(slices.Concat(o.scaled, o.pure), func(x float64) bool { return math.IsNaN(x - x) }) {
		t.Errorf("%s: an error or a value that is not finite: %v", name, err)
	}
}

func TestAwkwardInput(t *testing.T) {
	for input, points := range map[string]*metric.Points{
		"one row":         table(t, 1, 2, arch),
		"two rows":        table(t, 2, 2, arch),
		"three rows":      table(t, 3, 2, arch),
		"one column":      table(t, 50, 1, arch),
		"wide":            table(t, 5, 300, arch),
		"zeros":           table(t, 50, 2, func(_, _ int) float64 { return 0 }),
		"equal":           table(t, 50, 2, func(_, _ int) float64 { return 0.1 }),
		"equal and huge":  table(t, 50, 2, func(_, _ int) float64 { return 1e59 / 3 }),
		"copies":          table(t, 200, 2, func(i, k int) float64 { return arch(i%3, k) }),
		"mostly one row":  table(t, 200, 2, func(i, k int) float64 { return arch(max(i, 190), k) }),
		"constant column": table(t, 50, 2, func(i, k int) float64 { return 7 + float64(k)*arch(i, k) }),
		"exact line":      table(t, 50, 2, func(i, _ int) float64 { return float64(i) }),
		"far off":         table(t, 50, 2, func(i, k int) float64 { return 1e15 + arch(i, k) }),
		"outlier":         table(t, 200, 2, func(i, k int) float64 { return arch(i, k) + 1e7*float64(i/199) }),
		"islands":         table(t, 300, 2, func(i, k int) float64 { return arch(i, k) + 1e3*arch(i/3, k) }),
		"many scales":     table(t, 50, 2, func(i, k int) float64 { return arch(i, k) * math.Pow(1e-6, float64(i)) }),
		"huge":            table(t, 50, 2, func(i, k int) float64 { return 1e59 * arch(i, k) }),
		"tiny":            table(t, 50, 2, func(i, k int) float64 { return 1e-58 * arch(i, k) }),
	} {
		for name, m := range methods(embed.Settings{}) {
			if name != "KeglGraph" || points.Dim() == 2 {
				expectFinite(t, name+" of "+input, m, points)
			}
		}
	}
}

func TestExtremeOptions(t *testing.T) {
	const most, least, many = math.MaxFloat64, math.SmallestNonzeroFloat64, math.MaxInt
	points := table(t, 40, 2, arch)
	for i, m := range []method{
		embedding(som.SOM{Width: most, FinalWidth: least, Epochs: 2}),
		embedding(som.SOM{Width: least, FinalWidth: most, Rate: least, Epochs: 2}),
		embedding(som.SOM{Width: most, FinalWidth: least, Batch: true}),
		embedding(som.SOM{Shape: []int{30, 30}, Epochs: 1}),
		embedding(som.SOM{Settings: embed.Settings{Dim: 5000}, Epochs: 1}),
		embedding(som.NEXOM{Settings: embed.Settings{Dim: 100}, Epochs: 1}),
		embedding(som.NEXOM{Neighbors: many, Landmarks: many, Rate: 1, Epochs: 2}),
		embedding(som.NEXOM{Neighbors: 1, Landmarks: 1}),
		adapt(som.TRN{Prototypes: many, Lifetime: many, Steps: 1}.Fit, network),
		adapt(som.GaussianGraph{Prototypes: many}.Fit, mixture),
		adapt(principal.HastieStuetzle{Bandwidth: most}.Fit, curve),
		adapt(principal.HastieStuetzle{Bandwidth: least, MaxIterations: 1}.Fit, curve),
		adapt(principal.HastieStuetzle{Start: [][]float64{{1, 1}, {1, 1}}, FixedEnds: true}.Fit, curve),
		adapt(principal.HastieStuetzle{Start: [][]float64{{1e60, 0}, {1e60, 1}}}.Fit, curve),
		adapt(principal.PolygonalLine{Segments: many, Penalty: least}.Fit, curve),
		adapt(principal.PolygonalLine{Start: [][]float64{{1, 1}, {1, 1}}, Closed: true, Penalty: most}.Fit, curve),
		adapt(principal.KeglGraph{Cell: most, Penalty: most}.Fit, graph),
		adapt(principal.KeglGraph{Cell: 1e-7, Thickness: least}.Fit, graph),
		adapt(principal.KeglGraph{Thickness: most}.Fit, graph),
		adapt(principal.Ridge{Bandwidth: most}.Fit, crests),
		adapt(principal.Ridge{Bandwidth: 1e-160}.Fit, crests),
	} {
		expectFinite(t, fmt.Sprint("case ", i), m, points)
	}
}

// Scaling by a power of two is exact, so it should change nothing but the units.
func TestResultsScaleWithTheInput(t *testing.T) {
	for name, m := range methods(embed.Settings{}) {
		want, err := m(t.Context(), table(t, 150, 2, arch))
		if err != nil {
			t.Fatal(err)
		}
		for _, unit := range []float64{0x1p-180, 0x1p180} {
			got, err := m(t.Context(), table(t, 150, 2, func(i, k int) float64 { return unit * arch(i, k) }))
			scaled := floats.ScaleTo(make([]float64, len(got.scaled)), 1/unit, got.scaled)
			if err != nil || !floats.EqualApprox(scaled, want.scaled, 1e-6) || !floats.EqualApprox(got.pure, want.pure, 1e-6) {
				t.Errorf("%s differs in units of %g: %v", name, unit, err)
			}
		}
	}
}

func TestWorkersChangeNothingAndProgressEndsAtOne(t *testing.T) {
	points, done := table(t, 600, 2, arch), 0.0
	for name, m := range methods(embed.Settings{Workers: 1, Progress: func(fraction float64) { done = fraction }}) {
		done = 0
		alone, _ := m(t.Context(), points)
		together, err := methods(embed.Settings{Workers: 2})[name](t.Context(), points)
		if err != nil || !reflect.DeepEqual(alone, together) || done != 1 {
			t.Errorf("%s depends on the workers, or stops at %v: %v", name, done, err)
		}
	}
}

// A fuse is a context that is cancelled once it has been checked so many times.
type fuse struct {
	context.Context
	cancel func()
	checks atomic.Int64
}

func (f *fuse) Err() error {
	if f.checks.Add(-1) < 0 {
		f.cancel()
	}
	return f.Context.Err()
}

func TestCancellationAtAnyStepIsReported(t *testing.T) {
	points := table(t, 100, 2, arch)
	for name, m := range methods(embed.Settings{Workers: 1}) {
		for checks, blown := int64(0), true; blown; checks += 1 + checks/2 {
			f := new(fuse)
			f.Context, f.cancel = context.WithCancel(t.Context())
			f.checks.Store(checks)
			_, err := m(f, points)
			if blown = f.checks.Load() < 0; errors.Is(err, context.Canceled) != blown || checks == 0 && !blown {
				t.Errorf("%s, cancelled after %d checks: %v", name, checks, err)
			}
			f.cancel()
		}
	}
}

func TestRefusalsNameTheRemedy(t *testing.T) {
	small := embed.Settings{MemoryLimit: 40_000}
	for remedy, m := range map[string]method{
		"Shape":      embedding(som.SOM{Settings: small, Shape: []int{30, 30}}),
		"Landmarks":  embedding(som.XOM{Settings: small}),
		"Prototypes": adapt(som.GaussianGraph{Settings: small, Prototypes: 20}.Fit, mixture),
		"Bandwidth":  adapt(principal.HastieStuetzle{Settings: small, Bandwidth: 1e-9}.Fit, curve),
		"Cell":       adapt(principal.KeglGraph{Cell: 1e-300}.Fit, graph),
	} {
		if _, err := m(t.Context(), table(t, 400, 2, arch)); !errors.Is(err, metric.ErrTooLarge) || !strings.Contains(err.Error(), remedy) {
			t.Errorf("got %v, want advice on %s", err, remedy)
		}
	}
	for name, m := range methods(embed.Settings{}) {
		for _, points := range []*metric.Points{nil, {}} {
			if _, err := m(t.Context(), points); !errors.Is(err, metric.ErrEmpty) {
				t.Errorf("%s of no points: %v", name, err)
			}
		}
	}
}
