package arcs_test

import (
	"context"
	"fmt"
	"log"

	"github.com/skeleton/skeleton/embed/arcs"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
	"github.com/skeleton/skeleton/neighbors/sample"
)

func Example() {
	// A ribbon 2 wide along the x axis, as one chain by rising x.
	var (
		rows   [][]float64
		height []float64
		chain  []int32
	)
	for i := range 303 {
		x, y := float64(i/3), float64(i%3-1)
		rows, height, chain = append(rows, []float64{x, y}), append(height, x), append(chain, int32(i))
	}
	ctx := context.Background()
	points, err := metric.NewPoints(rows)
	if err != nil {
		log.Fatal(err)
	}
	graph, err := neighbors.Radius(ctx, points, 1.5)
	if err != nil {
		log.Fatal(err)
	}
	drawing, err := arcs.Trace(ctx, points, sample.FromGraph(graph), height, [][]int32{chain}, 0)
	if err != nil {
		log.Fatal(err)
	}
	if err := drawing.Fit(ctx, arcs.Pruning{Detail: 1}); err != nil {
		log.Fatal(err)
	}
	layout, err := drawing.Layout(ctx)
	if err != nil {
		log.Fatal(err)
	}
	arc := layout.Arcs[0]
	fmt.Printf("length %.0f, radius %.2f\n", arc.Length, arc.Radius[len(arc.Radius)/2])
	// Output: length 100, radius 0.82
}
