package reeb_test

import (
	"math/rand/v2"
	"testing"

	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
	"github.com/skeleton/skeleton/reeb"
)

func BenchmarkNew(b *testing.B) {
	cloud := func(c shapes.Cloud) *complex.Complex {
		k, _ := cloudComplex(b, c)
		return k
	}
	// joined returns the flag complex that joins each vertex to the first few.
	joined := func(n, few int) *complex.Complex {
		var edges []neighbors.Edge
		for i := range n {
			for j := range min(i, few) {
				edges = append(edges, neighbors.Edge{From: i, To: j, Length: 1})
			}
		}
		return complex.Flag(must(neighbors.FromEdges(n, edges)))
	}
	for _, input := range []struct {
		name    string
		complex func() *complex.Complex
	}{
		{"glyph", func() *complex.Complex { return cloud(shapes.Theta().Noisy(100, 0.02, 1)) }},
		{"tubes", func() *complex.Complex { return cloud(shapes.Random(3, 17, 4, 1).Noisy(100_000, 0.01, 1)) }},
		{"blob", func() *complex.Complex { return cloud(shapes.Blob(100_000, 3, 1)) }},
		{"dense", func() *complex.Complex {
			return complex.Flag(must(neighbors.KNN(b.Context(), must(metric.NewPoints(shapes.Blob(5000, 3, 1).Points)), 400)))
		}},
		{"mesh", func() *complex.Complex { return must(complex.FromTriangles(torus(316))) }},
		{"star", func() *complex.Complex { return joined(100_000, 1) }},
		{"hubs", func() *complex.Complex { return joined(100_000, 3) }},
		{"clique", func() *complex.Complex { return joined(1000, 1000) }},
	} {
		b.Run(input.name, func(b *testing.B) {
			c := input.complex()
			height, _, err := reeb.Heights(b.Context(), c.Graph())
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				must(reeb.New(b.Context(), c, height))
			}
		})
	}
}

func BenchmarkRepair(b *testing.B) {
	var dashes []curve
	for row := range 40 {
		for column := range 40 {
			dashes = append(dashes, line(float64(column), float64(row), float64(column)+0.8, float64(row)))
		}
	}
	points := sections[0].sample(rand.New(rand.NewPCG(1, 0)), dashes...)
	c := complex.Flag(must(neighbors.KNN(b.Context(), points, 8)))
	height, _, err := reeb.Heights(b.Context(), c.Graph())
	if err != nil {
		b.Fatal(err)
	}
	g := must(reeb.New(b.Context(), c, height))
	for b.Loop() {
		must(reeb.Repair(b.Context(), points, c, g, 0.3))
	}
}
