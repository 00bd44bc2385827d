package skeleton_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/skeleton/skeleton/examples/shapes"
)

func TestManySmallShapesAreNotSampledIntoOneMass(t *testing.T) {
	const side, each = 40, 30
	var points [][]float64
	for i := range side * side * each {
		stroke, along := i/each, float64(i%each)+0.3*math.Sin(float64(i))
		points = append(points, []float64{3*each*float64(stroke%side) + along, 3 * each * float64(stroke/side)})
	}
	wantTopology(t, points, topology{side * side, 0, 2 * side * side})
}

func TestFineGridIsNotSampledIntoOneMass(t *testing.T) {
	const long, wide, each = 150, 12, 40
	rng := rand.New(rand.NewPCG(1, 1))
	var points [][]float64
	for i := range (long + 1) * (wide + 1) * each {
		corner, along := i/each, (float64(i%each)+rng.Float64())/each
		x, y := float64(corner%(long+1)), float64(corner/(long+1))
		if x < long {
			points = append(points, []float64{x + along, y + 0.01*rng.NormFloat64()})
		}
		if y < wide {
			points = append(points, []float64{x + 0.01*rng.NormFloat64(), y + along})
		}
	}
	wantTopology(t, points, topology{1, long * wide, 0})
}

func TestFaintBranchOfALargeInputIsFound(t *testing.T) {
	for _, strays := range []int{0, 150} {
		rng := rand.New(rand.NewPCG(2, 2))
		points := shapes.Ring().Noisy(300_000, 0.03, 2).Points
		for range strays {
			points = append(points, []float64{6*rng.Float64() - 3, 6*rng.Float64() - 3})
		}
		// Strays alone are no reason to use more rows.
		if g := wantTopology(t, points, topology{1, 1, 0}); g.Params.Vertices > 12_000 {
			t.Errorf("%d strays: %d rows took part", strays, g.Params.Vertices)
		}
		for range 200 {
			points = append(points, []float64{1 + rng.Float64(), 0.01 * rng.NormFloat64()})
		}
		wantTopology(t, points, topology{1, 1, 1})
	}
}
