package som

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/embed/internal/fit"
	"github.com/skeleton/skeleton/internal/dense"
)

func randomMatrix(random *rand.Rand, rows, cols int) dense.Matrix {
	m := dense.New(rows, cols)
	for i := range m.Data {
		m.Data[i] = random.NormFloat64()
	}
	return m
}

func TestBlocksEqualOneRowAtATime(t *testing.T) {
	const width, rate = 1.2, 0.4
	random := rand.New(rand.NewPCG(1, 1))
	for _, g := range []grid{{1}, {17}, {9, 11}, {3, 4, 5}} {
		points, _ := fit.Points(randomMatrix(random, 101, 5))
		got := randomMatrix(random, g.size(), 5)
		want := dense.View(slices.Clone(got.Data), 5)
		order, l := random.Perm(points.Len()), newLearner(g, got)
		for block := range slices.Chunk(order, blockRows) {
			if err := l.show(t.Context(), points, block, width, rate); err != nil {
				t.Fatal(err)
			}
		}
		for _, row := range order {
			x, distances := points.Row(row), make([]float64, want.Rows)
			for neuron := range distances {
				distances[neuron] = floats.Distance(x, want.Row(neuron), 2)
			}
			winner := g.position(nil, floats.MinIdx(distances))
			for neuron := range distances {
				squared := 0
				for axis, at := range g.position(nil, neuron) {
					squared += (at - winner[axis]) * (at - winner[axis])
				}
				if weight := math.Exp(-float64(squared) / (2 * width * width)); weight >= faintest {
					pull(want.Row(neuron), x, rate*weight)
				}
			}
		}
		if !floats.EqualApprox(got.Data, want.Data, 1e-10) {
			t.Errorf("grid %v: the neurons differ", g)
		}
	}
}

func TestSegmentDensityMatchesQuadrature(t *testing.T) {
	const steps = 20000
	for _, length := range []float64{1e-6, 0.01, 1, 12} {
		for _, along := range []float64{-30, -6, -0.5, 0, length / 3, length + 2, length + 27} {
			mass, mean, moment := 0.0, 0.0, 0.0
			for i := range steps {
				noise := along - length*(float64(i)+0.5)/steps
				mass += math.Exp(-noise*noise/2) / steps
				mean += noise * math.Exp(-noise*noise/2) / steps
				moment += noise * noise * math.Exp(-noise*noise/2) / steps
			}
			logDensity, noise, residual := blurredSegment(along, length)
			if math.Abs(logDensity-math.Log(mass)) > 0.002 || math.Abs(noise-mean/mass) > 0.002 || math.Abs(residual-moment/mass) > 0.003*(1+residual) {
				t.Errorf("%v along %v: got %v and %v, want %v and %v", along, length, logDensity, residual, math.Log(mass), moment/mass)
			}
		}
	}
}

func TestDivergenceStepsDownItsGradient(t *testing.T) {
	const rate, nudge = 1e-7, 1e-6
	images := randomMatrix(rand.New(rand.NewPCG(2, 2)), 2, 6)
	step := func(images []float64, rate float64) float64 {
		x := machine{images: dense.View(images, 6), place: []float64{0.1, 0.2}, squared: make([]float64, 6), reach: 3, shares: []share{{0, 1}, {4, 0.3}}}
		x.winner()
		return x.diverge(rate)
	}
	moved := slices.Clone(images.Data)
	cost := step(moved, rate)
	for i, start := range images.Data {
		nudged := slices.Clone(images.Data)
		nudged[i] += nudge
		if got, want := (start-moved[i])/rate*4/3, (step(nudged, 0)-cost)/nudge; math.Abs(got-want) > 1e-4 {
			t.Errorf("coordinate %d: the step implies a slope of %v, and it is %v", i, got, want)
		}
	}
}
