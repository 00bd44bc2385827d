package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestTileTwinsAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	for trial := range 600 {
		rows, cols, depth := random.IntN(11), random.IntN(27), 1+random.IntN(9)
		tile := Tile{Rows: rows, Cols: cols, Depth: depth, CStride: cols + 3, BStride: cols + 1, RowStep: depth, DepthStep: 1}
		if trial%2 == 0 {
			tile.RowStep, tile.DepthStep = 1, rows
		}
		tile.A, tile.B = wholeNumbers[float64](random, rows*depth), wholeNumbers[float64](random, depth*tile.BStride)
		tile.C = wholeNumbers[float64](random, rows*tile.CStride)
		twin := tile
		twin.C = slices.Clone(tile.C)
		for _, run := range [][2]func(){{tile.AddProduct, twin.addProduct}, {tile.SquaredDistances, twin.squaredDistances}} {
			run[0]()
			if run[1](); !slices.Equal(tile.C, twin.C) {
				t.Fatalf("%d by %d by %d gives %v, want %v", rows, depth, cols, tile.C, twin.C)
			}
		}
	}
}

func TestPairTwinsAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 5))
	draw := func(n int) []float64 {
		values := make([]float64, n)
		for i := range values {
			values[i] = max(0, 60*random.Float64()-5)
		}
		return values
	}
	for n := range 50 {
		x, a, b := draw(n), draw(n), draw(n)
		both := func(first, second float64) float64 { return first + 3*second }
		for name, twins := range map[string][2]func(v []float64) float64{
			"Subtract": {func(v []float64) float64 { Subtract(v, a, b); return 0 }, func(v []float64) float64 { floats.SubTo(v, a, b); return 0 }},
			"Decay":    {func(v []float64) float64 { return Decay(v, x, 0.9, -1) }, func(v []float64) float64 { return decay(v, x, 0.9, -1) }},
			"Cauchy":   {func(v []float64) float64 { return both(Cauchy(v, a)) }, func(v []float64) float64 { return both(cauchy(v, a)) }},
			"Misfit":   {func(v []float64) float64 { return Misfit(v, a, b) }, func(v []float64) float64 { return misfit(v, a, b) }},
		} {
			got, want := slices.Clone(x), slices.Clone(x)
			gotSum, wantSum := twins[0](got), twins[1](want)
			got, want = append(got, gotSum), append(want, wantSum)
			if !floats.EqualFunc(got, want, func(g, w float64) bool { return math.Abs(g-w) <= 1e-13*math.Abs(w) }) {
				t.Errorf("%s of %v gives %v, want %v", name, x, got, want)
			}
		}
		for from := range n + 1 {
			want := from + slices.IndexFunc(append(slices.Clone(x[from:]), 0), func(v float64) bool { return v < 1 })
			if got := NextBelow(x, from, 1); got != want {
				t.Errorf("NextBelow(%v, %d, 1) is %d, want %d", x, from, got, want)
			}
		}
	}
}
