package embed

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/skeleton/skeleton/embed/quality"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/prefix"
	"github.com/skeleton/skeleton/metric"
)

// awkward draws a small space: groups of very different sizes and spreads, on a
// coarse grid or not, with copies and constant columns. It is extreme if a
// spread is near or past the limits of package metric.
func awkward(t *rapid.T) (space metric.Space, extreme bool) {
	n, cols := rapid.IntRange(1, 70).Draw(t, "rows"), rapid.SampledFrom([]int{1, 2, 3, 20}).Draw(t, "columns")
	x := gaussian(n, cols, rapid.Uint64().Draw(t, "seed"))
	spreads := rapid.SliceOfN(rapid.SampledFrom([]float64{1, 0, 1e-9, 1e-70, 1e-100, 1e-158, 1e-200, 1e55}), 1, 3).Draw(t, "spreads")
	grid, apart := rapid.Bool().Draw(t, "grid"), rapid.SampledFrom([]float64{0, 1, 1e9}).Draw(t, "apart")
	for at, value := range x.Data {
		group := at / cols % len(spreads)
		if grid {
			value = math.Round(value)
		}
		x.Data[at] = value*spreads[group] + apart*float64(group)
	}
	points, err := metric.NewFlat(x.Data, cols)
	if err != nil {
		t.Skip(err)
	}
	if rapid.Bool().Draw(t, "manhattan") {
		points = must(points.WithMetric(metric.Manhattan))
	}
	if space = points; rapid.Bool().Draw(t, "opaque") {
		space = opaque(points)
	}
	return space, slices.ContainsFunc(spreads, func(x float64) bool { return x > 1 || 0 < x && x < 1e-9 })
}

func finite(values ...float64) bool {
	return !slices.ContainsFunc(values, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
}

func TestEveryFigureIsFinite(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		space, extreme := awkward(t)
		all, k := methods(Settings{Dim: rapid.IntRange(1, 9).Draw(t, "dim")}), rapid.IntRange(1, 80).Draw(t, "k")
		r, err := all[rapid.SampledFrom(slices.Sorted(maps.Keys(all))).Draw(t, "method")].Embed(t.Context(), space)
		refused := func(err error) bool {
			if err != nil && !(extreme && errors.Is(err, metric.ErrRange)) {
				t.Fatal(err)
			}
			return err != nil
		}
		if refused(err) {
			return
		}
		s := must(quality.Summarize(t.Context(), space, r.Points, k))
		strain, err := quality.Distortion(t.Context(), space, r.Points, k)
		if refused(err) {
			return
		}
		if !finite(r.Cost, s.Trustworthiness, s.Continuity, s.Stress, s.ScaledStress, s.Scale, s.RetainedVariance, s.Precision, s.Recall) ||
			!finite(slices.Concat(r.Eigenvalues, s.QNX, strain.Compression, strain.Stretching)...) {
			t.Fatalf("got %+v, %+v and %+v", r, s, strain)
		}
		if points, ok := space.(*metric.Points); ok {
			extra := dense.View(slices.Concat(points.Flat(), flat(5, 2, points.Dim()).Flat()), points.Dim())
			_, err := Interpolate(t.Context(), points, r.Points, asPoints(extra), Settings{})
			refused(err)
		}
	})
}

// Powers of two round alike, so any difference comes from a constant with a unit.
func TestResultFollowsTheScaleOfTheInput(t *testing.T) {
	for _, x := range []*metric.Points{flat(80, 3, 4), blobs(3, 25)} {
		for name, m := range methods(Settings{}) {
			if name == "Isomap radius" || name == "Eigenmaps heat" || name == "NeRV one landmark" {
				continue // these have a length among their settings, or none in their result
			}
			want := run(t, m, x).Points.Flat()
			for _, factor := range []float64{0x1p-160, 0x1p160} {
				got := slices.Clone(run(t, m, scaled(pick(coordinates(x), prefix.Rows(x.Len())), factor)).Points.Flat())
				if name != "TSNE" && name != "Eigenmaps" {
					floats.Scale(1/factor, got)
				}
				near(t, fmt.Sprint(name, " at scale ", factor), floats.Distance(got, want, 2), 0, 1e-6*floats.Norm(want, 2))
			}
		}
	}
}
