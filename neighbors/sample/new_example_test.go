package sample_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors/sample"
)

func ExampleNew() {
	ring := shapes.Ring().Noisy(1000, 0.02, 1).Points
	points, err := metric.NewPoints(append(ring, []float64{0, 0})) // row 1000 is far from the ring
	if err != nil {
		log.Fatal(err)
	}
	s, err := sample.New(context.Background(), points)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("neighbours:", s.K, "outlier kept:", slices.Contains(s.Rows, 1000))
	// Output: neighbours: 10 outlier kept: false
}
