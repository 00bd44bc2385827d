package principal_test

import (
	"context"
	"fmt"
	"log"

	"github.com/skeleton/skeleton/embed/principal"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
)

func ExampleHastieStuetzle_Fit() {
	points, err := metric.NewPoints(shapes.Ring().Noisy(2000, 0.05, 1).Points)
	if err != nil {
		log.Fatal(err)
	}
	curve, err := principal.HastieStuetzle{Closed: true}.Fit(context.Background(), points)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("length %.1f, residual %.2f\n", curve.Length, curve.Residual)
	// Output: length 6.3, residual 0.05
}

func ExampleKeglGraph_Fit() {
	ink, err := metric.NewPoints(shapes.Theta().Pixels(100, 4).Points)
	if err != nil {
		log.Fatal(err)
	}
	g, err := principal.KeglGraph{}.Fit(context.Background(), ink)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(g.Edges)-len(g.Vertices)+1, "loops")
	// Output: 2 loops
}
