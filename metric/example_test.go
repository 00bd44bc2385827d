package metric_test

import (
	"fmt"
	"log"

	"github.com/skeleton/skeleton/metric"
)

func ExamplePoints_WithMetric() {
	points, err := metric.NewPoints([][]float64{{2.35, 48.86}, {-0.13, 51.51}}) // Paris, London
	if err != nil {
		log.Fatal(err)
	}
	onEarth, err := points.WithMetric(metric.GreatCircle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.0f km\n", onEarth.Distance(0, 1)/1000)
	// Output: 343 km
}

func ExampleNewCondensed() {
	m, err := metric.NewCondensed([]float64{3, 4, 5})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Len(), m.Distance(2, 1))
	// Output: 3 5
}
