package skeleton_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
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

// streets returns a grid of long by wide blocks.
func streets(long, wide int) (points [][]float64) {
	const each = 30
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range (long + 1) * (wide + 1) * each {
		x, y, along := i/each%(long+1), i/each/(long+1), (float64(i%each)+rng.Float64())/each
		if x < long {
			points = append(points, []float64{float64(x) + along, float64(y) + 0.01*rng.NormFloat64()})
		}
		if y < wide {
			points = append(points, []float64{float64(x) + 0.01*rng.NormFloat64(), float64(y) + along})
		}
	}
	return points
}

func TestFineGridIsNotSampledIntoOneMass(t *testing.T) {
	rng, town := rand.New(rand.NewPCG(1, 2)), streets(30, 30)
	beside := slices.Clone(town)
	for range 60_000 {
		beside = append(beside, []float64{200 + 3000*rng.Float64(), 15 * rng.NormFloat64()})
	}
	for name, c := range map[string]struct {
		points [][]float64
		want   topology
	}{
		"long":                  {streets(150, 12), topology{1, 1800, 0}},
		"with a stop":           {slices.Concat(town, slices.Repeat([][]float64{{15, 15}}, 20_000)), topology{1, 900, 0}},
		"beside a thicker body": {beside, topology{2, 900, 2}},
	} {
		t.Run(name, func(t *testing.T) { wantTopology(t, c.points, c.want) })
	}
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
		wantTopology(t, append(points, slices.Repeat([][]float64{{-9999, -9999}}, 100)...), topology{1, 1, 1})
	}
}

func TestClusterTooSmallToMeasureIsNoError(t *testing.T) {
	rng, points := rand.New(rand.NewPCG(1, 2)), shapes.Ring().Noisy(100_000, 0.03, 1).Points
	for range 300 {
		points = append(points, []float64{1e-70 * rng.NormFloat64(), 1e-70 * rng.NormFloat64()})
	}
	if _, loops := sure(skeleton.Extract(points)).Betti(); loops != 1 {
		t.Errorf("%d loops", loops)
	}
}

func TestGrowthPastTheMemoryLimitNamesTheSubset(t *testing.T) {
	_, err := skeleton.Extract(streets(30, 30), skeleton.WithMemoryLimit(8<<20))
	if !errors.Is(err, metric.ErrTooLarge) || !strings.Contains(err.Error(), "12000 rows") {
		t.Errorf("got %v", err)
	}
}
