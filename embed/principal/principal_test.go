package principal_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/principal"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type curveMethod interface {
	Fit(context.Context, *metric.Points) (*principal.Curve, error)
}

func curveMethods(closed bool) []curveMethod {
	return []curveMethod{principal.HastieStuetzle{Closed: closed}, principal.PolygonalLine{Closed: closed}}
}

func wave() (f shapes.Figure) {
	for i := range int32(101) {
		f.Vertices = append(f.Vertices, []float64{0.03 * float64(i), 0.5 * math.Sin(0.12*float64(i))})
		f.Edges = append(f.Edges, [2]int32{i, i + 1})
	}
	f.Edges = f.Edges[:100]
	return f
}

func TestCurvesFollowTheTruth(t *testing.T) {
	const noise = 0.04
	for _, cloud := range []shapes.Cloud{wave().Noisy(1000, noise, 1), shapes.Ring().Noisy(1000, noise, 2), shapes.Ring().Noisy(1000, noise, 3).Lifted(8, noise, 3)} {
		closed := cloud.Loops() > 0
		for _, m := range curveMethods(closed) {
			c := must(m.Fit(t.Context(), must(metric.NewPoints(cloud.Points))))
			if off := stat.Mean(cloud.Distances(c.Path), nil); off > noise/2 || math.Abs(c.Length/cloud.Length()-1) > 0.05 {
				t.Errorf("%+v: off by %v, and %v long for %v", m, off, c.Length, cloud.Length())
			}
			if slices.Equal(c.Path[0], c.Path[len(c.Path)-1]) != closed || floats.Min(c.T) < 0 || floats.Max(c.T) > 1 || math.Abs(stat.Mean(c.T, nil)-0.5) > 0.05 {
				t.Errorf("%+v: wrong ends or places", m)
			}
		}
	}
}

func TestFreeEndsDoNotCurl(t *testing.T) {
	half := shapes.Ring()
	half.Edges = half.Edges[:len(half.Edges)/2]
	for seed := range uint64(4) {
		c := must(principal.HastieStuetzle{}.Fit(t.Context(), must(metric.NewPoints(half.Noisy(20_000, 0.04+0.03*float64(seed), seed).Points))))
		if noise := 0.04 + 0.03*float64(seed); math.Abs(c.Residual/noise-1) > 0.04 || c.Length > math.Pi+8*noise {
			t.Errorf("noise of %v: residual %v, length %v", noise, c.Residual, c.Length)
		}
	}
}

func TestThickLineStaysStraight(t *testing.T) {
	points := must(metric.NewPoints(shapes.Line().Noisy(17_000, 0.15, 1).Points))
	for _, m := range curveMethods(false) {
		if c := must(m.Fit(t.Context(), points)); c.Residual < 0.145 || c.Length > 3 {
			t.Errorf("%T: residual %v, length %v", m, c.Residual, c.Length)
		}
	}
}

func TestFixedEndsStay(t *testing.T) {
	cloud := wave().Noisy(500, 0.03, 1)
	start := [][]float64{cloud.Vertices[0], cloud.Vertices[100]}
	c := must(principal.HastieStuetzle{Start: start, FixedEnds: true}.Fit(t.Context(), must(metric.NewPoints(cloud.Points))))
	if !slices.Equal(c.Path[0], start[0]) || !slices.Equal(c.Path[len(c.Path)-1], start[1]) || c.Residual > 0.04 {
		t.Errorf("from %v to %v, with a residual of %v", c.Path[0], c.Path[len(c.Path)-1], c.Residual)
	}
}

func TestKeglGraphFindsStrokes(t *testing.T) {
	for i, figure := range []shapes.Figure{shapes.Line(), shapes.Ring(), shapes.Y(), shapes.Cross(), shapes.Theta(), shapes.Beside(shapes.FigureEight(), shapes.Y())} {
		cloud := figure.Pixels(120, 3)
		g := must(principal.KeglGraph{}.Fit(t.Context(), must(metric.NewPoints(cloud.Points))))
		got := shapes.Figure{Vertices: g.Vertices, Edges: g.Edges}
		off := stat.Mean(cloud.Distances(g.Vertices), nil)
		if got.Components() != figure.Components() || got.Loops() != figure.Loops() || got.Tips() != figure.Tips() || off > 0.7 {
			t.Errorf("figure %d: %d components, %d loops and %d tips, off by %v pixels", i, got.Components(), got.Loops(), got.Tips(), off)
		}
	}
}

func TestRidgeThinsACloud(t *testing.T) {
	for _, cloud := range []shapes.Cloud{shapes.Theta().Noisy(6000, 0.04, 1), shapes.Y().Tubes(3000, 0.05, 1), shapes.Ring().Noisy(1500, 0.01, 1).Lifted(40, 0.1, 1)} {
		points := must(metric.NewPoints(cloud.Points))
		moved := must(principal.Ridge{}.Fit(t.Context(), points)).Points
		before := stat.Mean(cloud.Distances(cloud.Points), nil)
		if after := stat.Mean(cloud.Distances(slices.Collect(slices.Chunk(moved.Flat(), moved.Dim()))), nil); after > 0.4*before {
			t.Errorf("%d-D: from %v off to %v", moved.Dim(), before, after)
		}
		if alone := must(principal.Ridge{Settings: embed.Settings{Workers: 1}}.Fit(t.Context(), points)); !slices.Equal(alone.Points.Flat(), moved.Flat()) {
			t.Error("the result depends on the workers")
		}
	}
}

// On a ridge the mean shift has no part across the top eigenvector.
func TestRidgePointsAreStationary(t *testing.T) {
	const bandwidth = 0.15
	rows := shapes.Line().Noisy(90, 0.05, 1).Points
	moved := must(principal.Ridge{Bandwidth: bandwidth}.Fit(t.Context(), must(metric.NewPoints(rows)))).Points
	for i := range rows {
		var xs, ys, weights []float64
		for _, p := range rows {
			z := floats.Distance(p, moved.Row(i), 2) / bandwidth
			xs, ys, weights = append(xs, p[0]), append(ys, p[1]), append(weights, 1000*math.Exp(-z*z/2))
		}
		sin, cos := math.Sincos(math.Atan2(2*stat.Covariance(xs, ys, weights), stat.Variance(xs, weights)-stat.Variance(ys, weights)) / 2)
		if across := cos*(stat.Mean(ys, weights)-moved.Row(i)[1]) - sin*(stat.Mean(xs, weights)-moved.Row(i)[0]); math.Abs(across) > 0.02*bandwidth {
			t.Errorf("row %d would still move by %v", i, across)
		}
	}
}

func TestKeglGraphSpansDenseNoiseAndEmptySpace(t *testing.T) {
	far := shapes.Ring().Pixels(60, 2).Points
	for _, p := range shapes.Ring().Pixels(60, 2).Points {
		far = append(far, []float64{p[0] + 1e8, p[1] + 1e8})
	}
	for components, rows := range map[int][][]float64{1: shapes.Theta().Noisy(20_000, 0.04, 1).Points, 2: far} {
		g := must(principal.KeglGraph{}.Fit(t.Context(), must(metric.NewPoints(rows))))
		if got := (shapes.Figure{Vertices: g.Vertices, Edges: g.Edges}); got.Components() != components || got.Loops() != 2 || got.Tips() != 0 {
			t.Errorf("%d components, %d loops and %d tips; want %d, 2 and 0", got.Components(), got.Loops(), got.Tips(), components)
		}
	}
}

func TestCopiesOfEveryRowChangeLittle(t *testing.T) {
	rows := shapes.Ring().Noisy(300, 0.06, 1).Points
	var copies [][]float64
	for _, row := range rows {
		copies = append(copies, slices.Repeat([][]float64{row}, 20)...)
	}
	once, often := must(metric.NewPoints(rows)), must(metric.NewPoints(copies))
	for _, m := range curveMethods(true) {
		if got, want := must(m.Fit(t.Context(), often)).Length, must(m.Fit(t.Context(), once)).Length; math.Abs(got/want-1) > 0.01 {
			t.Errorf("%T is %v long, and %v without copies", m, got, want)
		}
	}
	got, want := must(principal.Ridge{}.Fit(t.Context(), often)).Points, must(principal.Ridge{}.Fit(t.Context(), once)).Points
	for row := range rows {
		if !floats.EqualApprox(got.Row(20*row), want.Row(row), 1e-6) {
			t.Fatalf("row %d climbs to %v, and to %v without copies", row, got.Row(20*row), want.Row(row))
		}
	}
}

func TestEndlessBandwidthGivesTheFirstPrincipalAxis(t *testing.T) {
	points := must(metric.NewPoints(shapes.Line().Noisy(80, 0.05, 1).Points))
	moved := must(principal.Ridge{Bandwidth: 1e300}.Fit(t.Context(), points)).Points
	axes, after := must(embed.PCA{}.Fit(t.Context(), points)), must(embed.PCA{}.Fit(t.Context(), moved))
	if math.Abs(after.Variances[0]/axes.Variances[0]-1) > 1e-4 || after.Variances[1] > 1e-8 {
		t.Errorf("the ridge has variances %v, and the points %v", after.Variances, axes.Variances)
	}
	c := must(principal.HastieStuetzle{Bandwidth: math.MaxFloat64}.Fit(t.Context(), points))
	if math.Abs(c.Residual/math.Sqrt(axes.Variances[1])-1) > 0.01 {
		t.Errorf("the curve leaves %v, and the axis %v", c.Residual, math.Sqrt(axes.Variances[1]))
	}
}

func TestErrors(t *testing.T) {
	points := must(metric.NewPoints(shapes.Ring().Noisy(50, 0.1, 1).Points))
	failure := func(_ any, err error) error { return err }
	for want, errs := range map[error][]error{
		metric.ErrOption: {failure(principal.HastieStuetzle{FixedEnds: true}.Fit(t.Context(), points)), failure(principal.Ridge{Bandwidth: -1}.Fit(t.Context(), points))},
		metric.ErrShape:  {failure(principal.PolygonalLine{Start: [][]float64{{1}, {2}}}.Fit(t.Context(), points)), failure(principal.KeglGraph{}.Fit(t.Context(), must(metric.NewFlat([]float64{1}, 1))))},
	} {
		for i, err := range errs {
			if !errors.Is(err, want) {
				t.Errorf("case %d: got %v, want %v", i, err, want)
			}
		}
	}
}

func BenchmarkMethods(b *testing.B) {
	points := must(metric.NewPoints(wave().Noisy(100_000, 0.04, 1).Points))
	for name, fit := range map[string]func(){
		"HastieStuetzle": func() { must(principal.HastieStuetzle{}.Fit(b.Context(), points)) },
		"PolygonalLine":  func() { must(principal.PolygonalLine{}.Fit(b.Context(), points)) },
		"KeglGraph":      func() { must(principal.KeglGraph{}.Fit(b.Context(), points)) },
		"Ridge":          func() { must(principal.Ridge{}.Fit(b.Context(), points)) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				fit()
			}
		})
	}
}
