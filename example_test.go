package skeleton_test

import (
	"context"
	"fmt"
	"log"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/neighbors"
)

func ExampleExtract() {
	points := shapes.Theta().Noisy(2000, 0.03, 1).Points // a circle and a diameter

	g, err := skeleton.Extract(points)
	if err != nil {
		log.Fatal(err)
	}
	components, loops := g.Betti()
	fmt.Println(len(g.Nodes), "nodes,", len(g.Arcs), "arcs,", components, "component,", loops, "loops")
	// Output: 2 nodes, 3 arcs, 1 component, 2 loops
}

func ExampleExtractGraph() {
	// A square with a tail.
	graph, err := neighbors.FromEdges(5, []neighbors.Edge{
		{From: 0, To: 1, Length: 1}, {From: 1, To: 2, Length: 1}, {From: 2, To: 3, Length: 1},
		{From: 3, To: 0, Length: 1}, {From: 0, To: 4, Length: 2},
	})
	if err != nil {
		log.Fatal(err)
	}
	g, err := skeleton.ExtractGraph(context.Background(), graph)
	if err != nil {
		log.Fatal(err)
	}
	for _, arc := range g.Arcs {
		fmt.Println("length", arc.Length, "loop", arc.From == arc.To)
	}
	// Unordered output:
	// length 4 loop true
	// length 2 loop false
}

func ExampleGraph_Resimplify() {
	g, err := skeleton.Extract(shapes.Theta().Noisy(2000, 0.03, 1).Points)
	if err != nil {
		log.Fatal(err)
	}
	coarse, err := g.Resimplify(context.Background(), skeleton.WithSimplify(10))
	if err != nil {
		log.Fatal(err)
	}
	_, before := g.Betti()
	_, after := coarse.Betti()
	fmt.Println(before, "loops, then", after)
	// Output: 2 loops, then 0
}
