package reeb_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
	"github.com/skeleton/skeleton/reeb"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// circle returns the first n of 100 points around the unit circle.
func circle(n int) *metric.Points {
	rows := make([][]float64, n)
	for i := range rows {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / 100)
		rows[i] = []float64{cos, sin}
	}
	return must(metric.NewPoints(rows))
}

func Example() {
	ctx := context.Background()
	near := must(neighbors.KNN(ctx, circle(100), 4))
	height, _, err := reeb.Heights(ctx, near)
	if err != nil {
		log.Fatal(err)
	}
	g := must(reeb.New(ctx, complex.Flag(near), height))
	fmt.Println(g.Betti())
	// Output: 1 1
}

func ExampleGraph_Chains() {
	// Two paths rise from vertex 0 to vertex 3, and one goes on to vertex 4.
	g := &reeb.Graph{
		Height: []float64{0, 1, 2, 3, 4},
		Order:  []int32{0, 1, 2, 3, 4},
		Edges:  []reeb.Edge{{0, 1}, {0, 2}, {1, 3}, {2, 3}, {3, 4}},
	}
	chains := must(g.Chains())
	for i, arc := range chains.Arcs {
		fmt.Println(chains.Nodes[arc.Low], chains.Vertices(i), chains.Nodes[arc.High])
	}
	// Output:
	// 0 [1] 3
	// 0 [2] 3
	// 3 [] 4
}

func ExampleRepair() {
	ctx := context.Background()
	points := circle(95)
	c := complex.Flag(must(neighbors.KNN(ctx, points, 4)))
	height, _, err := reeb.Heights(ctx, c.Graph())
	if err != nil {
		log.Fatal(err)
	}
	broken := must(reeb.New(ctx, c, height))
	repaired := must(reeb.Repair(ctx, points, c, broken, 0.5))
	fmt.Println(broken.Betti())
	fmt.Println(repaired.Graph.Betti())
	fmt.Println("linked rows", repaired.Links[0].From, "and", repaired.Links[0].To)
	// Output:
	// 1 0
	// 1 1
	// linked rows 0 and 94
}
