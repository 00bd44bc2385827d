package neighbors_test

import (
	"context"
	"fmt"
	"log"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

func ExampleKNN() {
	points, err := metric.NewPoints([][]float64{{0, 0}, {3, 4}, {3, 10}, {50, 0}, {51, 0}})
	if err != nil {
		log.Fatal(err)
	}
	g, err := neighbors.KNN(context.Background(), points, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Neighbors(1), g.Lengths(1))
	fmt.Println(g.Components())
	// Output:
	// [0 2] [5 6]
	// [0 0 0 1 1] 2
}

func ExampleRadius() {
	words := []string{"cold", "cord", "card", "warm"}
	space, err := metric.NewFunc(len(words), func(i, j int) (differences float64) {
		for at := range words[i] {
			if words[i][at] != words[j][at] {
				differences++
			}
		}
		return differences
	})
	if err != nil {
		log.Fatal(err)
	}
	g, err := neighbors.Radius(context.Background(), space, 1, neighbors.WithTriangleInequality())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Neighbors(1), g.Neighbors(3))
	// Output: [0 2] []
}

func ExampleGeodesic() {
	g, err := neighbors.FromEdges(4, []neighbors.Edge{
		{From: 0, To: 1, Length: 2},
		{From: 1, To: 2, Length: 3},
		{From: 0, To: 2, Length: 9},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(neighbors.Geodesic(context.Background(), g, 0))
	// Output: [0 2 5 +Inf] <nil>
}

func ExampleIndex() {
	points, err := metric.NewPoints([][]float64{{0, 0}, {3, 0}, {9, 9}})
	if err != nil {
		log.Fatal(err)
	}
	index, err := neighbors.NewIndex(context.Background(), points)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(index.KNearest([]float64{3, 4}, 2))
	// Output: [{1 4} {0 5}] <nil>
}
