package som_test

import (
	"math"
	"testing"

	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/som"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/persistence"
	"github.com/skeleton/skeleton/reeb"
)

// topology returns the components, loops and tips of the simplified Reeb graph of c.
func topology(t *testing.T, c *complex.Complex) (counts [3]int) {
	height, _, err := reeb.Heights(t.Context(), c.Graph())
	g := must(persistence.Simplify(t.Context(), must(reeb.New(t.Context(), c, must(height, err))), 0.45))
	degree := make([]int, len(height))
	for _, e := range g.Edges {
		degree[e.Low]++
		degree[e.High]++
	}
	counts[0], counts[1] = g.Betti()
	for _, d := range degree {
		if d == 1 {
			counts[2]++
		}
	}
	return counts
}

func TestRingAndYAreRecovered(t *testing.T) {
	for seed := range uint64(3) {
		for _, figure := range []shapes.Figure{shapes.Ring(), shapes.Y()} {
			points, s := must(metric.NewPoints(figure.Noisy(1200, 0.04, seed).Points)), embed.Settings{Seed: seed}
			trn := must(som.TRN{Settings: s}.Fit(t.Context(), points))
			landmarks := make([]int32, trn.Prototypes.Len())
			for row, prototype := range trn.Nearest {
				landmarks[prototype] = int32(row)
			}
			for name, c := range map[string]*complex.Complex{
				"network":  complex.Flag(must(trn.Graph())),
				"delaunay": complex.Flag(must(must(som.InducedDelaunay(t.Context(), trn.Prototypes, points, s)).Graph())),
				"gaussian": complex.Flag(must(must(som.GaussianGraph{Settings: s}.Fit(t.Context(), points)).Graph())),
				"witness":  must(complex.Witness{Slack: 0.03}.Build(t.Context(), points, landmarks)),
			} {
				got, want := topology(t, c), [3]int{1, figure.Loops(), figure.Tips()}
				if figure.Loops() > 0 {
					got[2] = 0 // a loop's lowest and highest places may be stubs
				}
				if got != want {
					t.Errorf("%s, seed %d: components, loops and tips are %v, want %v", name, seed, got, want)
				}
			}
		}
	}
}

func TestGaussianGraphFindsTheNoiseAndNoFalseEdges(t *testing.T) {
	cloud := shapes.Beside(shapes.Theta(), shapes.Line()).Noisy(2500, 0.04, 1)
	mixture := must(som.GaussianGraph{}.Fit(t.Context(), must(metric.NewPoints(cloud.Points))))
	g := must(mixture.Graph())
	_, components := g.Components()
	if loops := g.NumEdges() - g.Len() + components; components != 2 || loops != 2 || math.Abs(mixture.Noise-0.04) > 0.004 {
		t.Errorf("%d prototypes give %d components, %d loops and noise %v", g.Len(), components, loops, mixture.Noise)
	}
}

func TestIdlePrototypesAreNotComponents(t *testing.T) {
	network := must(som.TRN{}.Fit(t.Context(), must(metric.NewFlat(make([]float64, 400), 2))))
	if _, components := must(network.Graph()).Components(); components != 1 {
		t.Errorf("copies of one point make %d components", components)
	}
}

func BenchmarkNetworks(b *testing.B) {
	points := must(metric.NewPoints(shapes.Random(3, 20, 4, 1).Noisy(100_000, 0.01, 1).Points))
	b.Run("TRN", func(b *testing.B) {
		for b.Loop() {
			must(som.TRN{}.Fit(b.Context(), points))
		}
	})
	b.Run("GaussianGraph", func(b *testing.B) {
		for b.Loop() {
			must(som.GaussianGraph{}.Fit(b.Context(), points))
		}
	})
}
