// Quickstart extracts the skeleton of a noisy theta, and measures it.
package main

import (
	"fmt"
	"log"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/examples/shapes"
)

func main() {
	// Any [][]float64 will do: one point in each row, in any dimension.
	points := shapes.Theta().Noisy(5000, 0.03, 1).Points

	g, err := skeleton.Extract(points)
	if err != nil {
		log.Fatal(err)
	}

	components, loops := g.Betti()
	fmt.Printf("components: %d, loops: %d, arcs: %d\n", components, loops, len(g.Arcs))
	for i, rows := range g.ArcPoints() {
		arc := g.Arcs[i]
		fmt.Printf("arc %d joins nodes %d and %d: length %.2f, %d points\n", i, arc.From, arc.To, arc.Length, len(rows))
	}
	fmt.Printf("point 0 lies %.0f%% of the way along arc %d\n", 100*g.Phi[0].T, g.Phi[0].Arc)
}
