// Graph finds the skeleton of a proximity graph that has no coordinates, such as
// the links between overlapping photographs. The picture is laid out from the
// lengths of shortest paths alone.
//
//	go run ./examples/graph [EDGES]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
	"github.com/skeleton/skeleton/view/plot"
)

var (
	picture = flag.String("o", "graph.png", "the `picture` to draw: .png, .svg or .pdf")
	width   = flag.Int("width", 0, "its width in `pixels`")
)

func main() {
	if flag.Parse(); flag.NArg() > 1 {
		log.Fatal("usage: graph [flags] [EDGES]")
	}
	if err := run(context.Background(), flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, file string) error {
	graph, err := load(ctx, file)
	if err != nil {
		return err
	}
	g, err := skeleton.ExtractGraph(ctx, graph)
	if err != nil {
		return err
	}
	fmt.Printf("%d vertices and %d edges became %d nodes and %d arcs\n", graph.Len(), graph.NumEdges(), len(g.Nodes), len(g.Arcs))
	components, cycles := g.Betti()
	fmt.Printf("components %d, loops %d\n", components, cycles)
	loops, err := g.Loops(ctx)
	if err != nil {
		return err
	}
	if len(loops) > 0 {
		fmt.Printf("the loops are from %.3g to %.3g long\n", loops[0].Length, loops[len(loops)-1].Length)
	}
	layout, err := embed.MDS{}.EmbedGraph(ctx, graph)
	if err != nil {
		return err
	}
	arcs := make([]int, len(g.Phi))
	for v, place := range g.Phi {
		arcs[v] = place.Arc
	}
	panels := []plot.Panel{
		plot.Scatter(layout.Points, plot.WithLabels(arcs), plot.WithTitle("vertices, by arc"), plot.WithoutAxes()),
		plot.Skeleton(g, (*metric.Points)(nil), plot.WithTitle("skeleton"), plot.WithoutAxes()),
	}
	fmt.Println("drawing", *picture)
	return plot.Figure{Panels: panels, Columns: 2, Width: *width}.Save(ctx, *picture)
}

// load reads a list of edges or, without one, makes some up.
func load(ctx context.Context, file string) (*neighbors.Graph, error) {
	if file == "" {
		return overlaps(ctx)
	}
	in, err := format.Open(ctx, file, format.Options{As: format.AsEdges})
	if err != nil {
		return nil, err
	}
	return in.Graph, nil
}

// overlaps links photographs taken along some streets to those taken nearby, and
// forgets where they were. Every link has length 1.
func overlaps(ctx context.Context) (*neighbors.Graph, error) {
	places, err := metric.NewPoints(shapes.Glyph().Noisy(5000, 0.02, 1).Points)
	if err != nil {
		return nil, err
	}
	near, err := neighbors.Radius(ctx, places, 0.06)
	if err != nil {
		return nil, err
	}
	var links []neighbors.Edge
	for link := range near.Edges() {
		link.Length = 1
		links = append(links, link)
	}
	return neighbors.FromEdges(near.Len(), links)
}
