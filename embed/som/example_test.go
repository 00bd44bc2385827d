package som_test

import (
	"context"
	"fmt"
	"log"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/embed/som"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
)

func ExampleSOM_Train() {
	ctx := context.Background()
	points, err := metric.NewPoints(shapes.Blob(2000, 2, 1).Points)
	if err != nil {
		log.Fatal(err)
	}
	trained, err := som.SOM{Shape: []int{10, 8}}.Train(ctx, points)
	if err != nil {
		log.Fatal(err)
	}
	matches, err := trained.Match(ctx, points)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(trained.UMatrix()), "neurons; folded:", matches.TopographicError > 0.05)
	// Output: 80 neurons; folded: false
}

func ExampleGaussianGraph_Fit() {
	points, err := metric.NewPoints(shapes.Ring().Noisy(1000, 0.05, 1).Points)
	if err != nil {
		log.Fatal(err)
	}
	mixture, err := som.GaussianGraph{}.Fit(context.Background(), points)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("noise %.2f; as many edges as prototypes: %v\n", mixture.Noise, len(mixture.Edges) == mixture.Prototypes.Len())
	// Output: noise 0.05; as many edges as prototypes: true
}

func ExampleTRN_Fit() {
	ctx := context.Background()
	points, err := metric.NewPoints(shapes.Ring().Noisy(1000, 0.05, 1).Points)
	if err != nil {
		log.Fatal(err)
	}
	network, err := som.TRN{}.Fit(ctx, points)
	if err != nil {
		log.Fatal(err)
	}
	graph, err := network.Graph()
	if err != nil {
		log.Fatal(err)
	}
	g, err := skeleton.ExtractGraph(ctx, graph)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Betti())
	// Output: 1 1
}
