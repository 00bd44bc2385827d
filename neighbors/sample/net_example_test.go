package sample_test

import (
	"context"
	"fmt"
	"log"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors/sample"
)

func ExampleNet() {
	points, err := metric.NewPoints([][]float64{{0}, {0.4}, {0.9}, {1.2}, {5}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sample.Net(context.Background(), points, 1))
	// Output: [0 3 4] [0 0 1 1 2] <nil>
}

func ExampleLandmarks() {
	points, err := metric.NewPoints([][]float64{{0}, {1}, {4}, {9}, {10}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sample.Landmarks(context.Background(), points, 3))
	// Output: [0 4 2] 1 <nil>
}

func ExampleGrowingNet() {
	net, err := sample.NewGrowingNet(50, metric.GreatCircle) // metres
	if err != nil {
		log.Fatal(err)
	}
	for _, fix := range [][]float64{{13.4, 52.5}, {13.4002, 52.5001}, {13.402, 52.5}} {
		fmt.Println(net.Add(fix))
	}
	// Output:
	// 0 true <nil>
	// 0 false <nil>
	// 1 true <nil>
}
