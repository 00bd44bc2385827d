package embed_test

import (
	"context"
	"fmt"
	"log"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
)

func ExampleIsomap() {
	roll, _ := shapes.SwissRoll(600, 1)
	points, err := metric.NewPoints(roll.Points)
	if err != nil {
		log.Fatal(err)
	}
	method := embed.Isomap{Settings: embed.Settings{Dim: 3}, Neighborhood: embed.Neighborhood{K: 7}}
	r, err := method.Embed(context.Background(), points)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d component, stress %.2f, variances %.0f\n", r.Components, r.Cost, r.Eigenvalues)
	// Output: 1 component, stress 0.02, variances [726 47 6]
}

func ExamplePCA_Fit() {
	points, err := metric.NewPoints([][]float64{{0, 0}, {3, 4}, {6, 8}})
	if err != nil {
		log.Fatal(err)
	}
	p, err := embed.PCA{Settings: embed.Settings{Dim: 1}}.Fit(context.Background(), points)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("mean %.1f, axis %.1f, retained %.2f\n", p.Mean, p.Axes[0], p.Retained())
	// Output: mean [3.0 4.0], axis [0.6 0.8], retained 1.00
}

// A method needs no coordinates, only distances.
func ExampleSMACOF() {
	triangle, err := metric.NewCondensed([]float64{3, 4, 5})
	if err != nil {
		log.Fatal(err)
	}
	r, err := embed.SMACOF{}.Embed(context.Background(), triangle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f %.3f %.3f\n", r.Points.Distance(0, 1), r.Points.Distance(0, 2), r.Points.Distance(1, 2))
	// Output: 3.000 4.000 5.000
}

func ExampleInterpolate() {
	input, _ := metric.NewPoints([][]float64{{0, 0}, {2, 0}, {0, 2}, {2, 2}})
	embedded, _ := metric.NewPoints([][]float64{{0}, {10}, {20}, {30}})
	extra, _ := metric.NewPoints([][]float64{{2, 0}, {1, 1}})
	carried, err := embed.Interpolate(context.Background(), input, embedded, extra, embed.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f\n", carried.Flat())
	// Output: [10.0 15.0]
}
