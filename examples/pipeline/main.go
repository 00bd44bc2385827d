// Pipeline calls the stages one by one, with a function of its own: the last
// coordinate of each point, in place of the distance from a base.
//
//	go run ./examples/pipeline [POINTS]
package main

import (
	"context"
	"slices"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/examples/internal/demo"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/neighbors/sample"
	"github.com/skeleton/skeleton/persistence"
	"github.com/skeleton/skeleton/reeb"
	"github.com/skeleton/skeleton/view/plot"
)

func main() { demo.Main("pipeline", "[POINTS]", 1, run) }

func run(ctx context.Context, job demo.Job) error {
	in, err := job.Input(ctx, format.Options{}, func() (*format.Input, error) {
		return demo.Points(shapes.Beside(shapes.FigureEight(), shapes.Y()).Noisy(4000, 0.02, 1).Points)
	})
	if err != nil {
		return err
	}
	points := in.Points

	// Choose the points that take part, and join those that are near.
	chosen, err := sample.New(ctx, points)
	if err != nil {
		return err
	}
	job.Printf("neighbours: %d vertices, %d edges", chosen.Graph.Len(), chosen.Graph.NumEdges())

	// Fill in the triangles, and shrink each piece of each level set to a point.
	function := make([]float64, points.Len())
	for row := range function {
		function[row] = points.Row(row)[points.Dim()-1]
	}
	height := slices.Clone(function[:chosen.Graph.Len()])
	for vertex, row := range chosen.Rows { // nil if vertex i is row i
		height[vertex] = function[row]
	}
	raw, err := reeb.New(ctx, complex.Flag(chosen.Graph), height)
	if err != nil {
		return err
	}

	// List its features, and remove those that do not stand out from the noise.
	// For one threshold everywhere, call persistence.Simplify.
	features, err := persistence.Diagram(ctx, raw)
	if err != nil {
		return err
	}
	job.Printf("Reeb graph: %d features", len(features))
	simplified, err := persistence.Denoise(ctx, raw, chosen, points, 1)
	if err != nil {
		return err
	}

	// Draw curves through the points, and place each point on them.
	g, err := skeleton.NewGraph(ctx, skeleton.Stages{Space: points, Sample: chosen, Reeb: raw}, simplified)
	if err != nil {
		return err
	}
	job.Printf("skeleton: %v", demo.TopologyOf(g))
	return job.Draw(ctx, 0, plot.Skeleton(g, points, plot.WithValues("height", function)))
}
