package embed

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/prefix"
	"github.com/skeleton/skeleton/neighbors"
)

// checkGradient compares a gradient at y with central differences of its cost.
func checkGradient(t *testing.T, what string, y dense.Matrix, evaluate func(y dense.Matrix, gradient []float64) float64) {
	t.Helper()
	got, scratch := make([]float64, len(y.Data)), make([]float64, len(y.Data))
	evaluate(y, got)
	cost := func(x []float64) float64 { return evaluate(dense.View(x, y.Cols), scratch) }
	want := fd.Gradient(nil, cost, y.Data, &fd.Settings{Formula: fd.Central})
	near(t, what+": relative error of the gradient", floats.Distance(got, want, 2)/floats.Norm(want, 2), 0, 1e-6)
}

func TestGradients(t *testing.T) {
	const n = 27
	ctx, x := t.Context(), flat(n, 4, 4)
	s := must(Settings{}.Resolve(x))
	table := func() dense.Matrix { return must(chooseLandmarks(ctx, s, wholeSpace(x), n)).distance }
	for dim := 1; dim <= 3; dim++ {
		y := gaussian(n, dim, 5)
		for name, weight := range map[string]func(int, int, float64) float64{
			"SMACOF": nil,
			"Sammon": func(_, _ int, d float64) float64 { return 1 / d },
		} {
			st := must(newStress(ctx, s.Workers, everyRow(table()), weight, prefix.Rows(n)))
			checkGradient(t, name, y, func(y dense.Matrix, g []float64) float64 { return must(st.evaluate(ctx, y, g, 0.3)) })
		}

		for name, lambda := range map[string]float64{"SNE": 1, "NeRV": 0.3} {
			r := newRetrieval(ctx, table(), lambda, s.Workers)
			if err := r.focus(ctx, 5); err != nil {
				t.Fatal(err)
			}
			checkGradient(t, name, y, func(y dense.Matrix, g []float64) float64 { return must(r.evaluate(ctx, y, g)) })
		}

		kl := &divergence{must(newAttraction(ctx, s, x, 4)), newField(n, dim, s.Workers, true), s.Workers}
		checkGradient(t, "TSNE", y, func(y dense.Matrix, g []float64) float64 {
			return must(kl.cost(ctx, y, must(kl.gradient(ctx, y, dense.View(g, dim), 1))))
		})

		u := newUnfolding(must(neighbors.KNN(ctx, x, 4)), dim, 2)
		for e := range u.tethers {
			u.tethers[e].tension = float64(e % 3)
		}
		checkGradient(t, "MVU", y, func(y dense.Matrix, g []float64) float64 { return u.evaluate(y.Data, g) })

		const pinned, width = 3, 1.5
		distances := table()
		checkGradient(t, "LocalMDS", y, func(moved dense.Matrix, g []float64) (cost float64) {
			moved = pick(moved, prefix.Rows(n))
			copy(moved.Row(pinned), y.Row(pinned))
			p := pinboard{distances, moved.Transpose(), 0.7, dense.New(1, n), dense.New(1, dim)}
			for j, want := range distances.Row(pinned) {
				squared := kernel.SquaredDistance(moved.Row(pinned), moved.Row(j))
				cost += p.weight(squared, want, width) * math.Pow(math.Sqrt(squared)-want, 2) / 2
			}
			p.pin(pinned, width, 1)
			floats.SubTo(g, moved.Data, p.axes.Transpose().Data)
			return cost
		})
	}
}

func TestBarnesHutIsCloseToEveryPair(t *testing.T) {
	const n = 600
	for dim := 1; dim <= 8; dim++ {
		for _, spread := range []float64{0.01, 1, 30} {
			y, want, wantTotal := gaussian(n, dim, 3), dense.New(n, dim), 0.0
			floats.Scale(spread, y.Data)
			copy(y.Data, slices.Repeat(y.Row(n-1), 60)) // rows that no cut can part
			for i := range n {
				for j := range n {
					w := 1 / (1 + kernel.SquaredDistance(y.Row(i), y.Row(j)))
					wantTotal += w
					kernel.AddScaled(want.Row(i), w*w, y.Row(i))
					kernel.AddScaled(want.Row(i), -w*w, y.Row(j))
				}
			}
			got := dense.New(n, dim)
			total := must(newField(n, dim, 1, false).repel(t.Context(), y, got))
			near(t, "total similarity", total/(wantTotal-n), 1, 0.02)
			near(t, "relative error of the forces", floats.Distance(got.Data, want.Data, 2)/floats.Norm(want.Data, 2), 0, 0.03)
		}
	}
}
