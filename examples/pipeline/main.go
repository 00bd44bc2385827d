// Pipeline calls the stages one by one, with a function of its own: the last
// coordinate of each point, in place of the distance from a base.
//
//	go run ./examples/pipeline [POINTS]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"slices"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors/sample"
	"github.com/skeleton/skeleton/persistence"
	"github.com/skeleton/skeleton/reeb"
	"github.com/skeleton/skeleton/view/plot"
)

var (
	picture = flag.String("o", "pipeline.png", "the `picture` to draw: .png, .svg or .pdf")
	width   = flag.Int("width", 0, "its width in `pixels`")
)

func main() {
	if flag.Parse(); flag.NArg() > 1 {
		log.Fatal("usage: pipeline [flags] [POINTS]")
	}
	if err := run(context.Background(), flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, file string) error {
	points, err := load(ctx, file)
	if err != nil {
		return err
	}

	// Choose the points that take part, and join those that are near.
	chosen, err := sample.New(ctx, points)
	if err != nil {
		return err
	}
	fmt.Printf("neighbours: %d vertices, %d edges\n", chosen.Graph.Len(), chosen.Graph.NumEdges())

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
	fmt.Printf("Reeb graph: %d features\n", len(features))
	simplified, err := persistence.Denoise(ctx, raw, chosen, points, 1)
	if err != nil {
		return err
	}

	// Draw curves through the points, and place each point on them.
	g, err := skeleton.NewGraph(ctx, skeleton.Stages{Space: points, Sample: chosen, Reeb: raw}, simplified)
	if err != nil {
		return err
	}
	components, loops := g.Betti()
	fmt.Printf("skeleton: components %d, loops %d, arcs %d\n", components, loops, len(g.Arcs))
	panel := plot.Skeleton(g, points, plot.WithValues("height", function))
	fmt.Println("drawing", *picture)
	return plot.Figure{Panels: []plot.Panel{panel}, Width: *width}.Save(ctx, *picture)
}

// load reads points or, without a file, draws a figure eight and a Y.
func load(ctx context.Context, file string) (*metric.Points, error) {
	if file == "" {
		return metric.NewPoints(shapes.Beside(shapes.FigureEight(), shapes.Y()).Noisy(4000, 0.02, 1).Points)
	}
	in, err := format.Open(ctx, file, format.Options{})
	if err != nil {
		return nil, err
	}
	return in.Points, nil
}
