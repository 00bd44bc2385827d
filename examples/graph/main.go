// Graph finds the skeleton of a proximity graph that has no coordinates, such as
// the links between overlapping photographs. The picture is laid out from the
// lengths of shortest paths alone.
//
//	go run ./examples/graph [EDGES]
package main

import (
	"context"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/examples/internal/demo"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
	"github.com/skeleton/skeleton/view/plot"
)

func main() { demo.Main("graph", "[EDGES]", 1, run) }

func run(ctx context.Context, job demo.Job) error {
	in, err := job.Input(ctx, format.Options{As: format.AsEdges}, func() (*format.Input, error) { return overlaps(ctx) })
	if err != nil {
		return err
	}
	g, err := skeleton.ExtractGraph(ctx, in.Graph)
	if err != nil {
		return err
	}
	job.Printf("%d vertices and %d edges became %d nodes and %d arcs: %v", in.Graph.Len(), in.Graph.NumEdges(), len(g.Nodes), len(g.Arcs), demo.TopologyOf(g))
	loops, err := g.Loops(ctx)
	if err != nil {
		return err
	}
	if len(loops) > 0 {
		job.Printf("the loops are from %.3g to %.3g long", loops[0].Length, loops[len(loops)-1].Length)
	}
	layout, err := embed.MDS{}.EmbedGraph(ctx, in.Graph)
	if err != nil {
		return err
	}
	arcs := make([]int, len(g.Phi))
	for v, place := range g.Phi {
		arcs[v] = place.Arc
	}
	return job.Draw(ctx, 0,
		plot.Scatter(layout.Points, plot.WithLabels(arcs), plot.WithTitle("vertices, by arc"), plot.WithoutAxes()),
		plot.Skeleton(g, (*metric.Points)(nil), plot.WithTitle("skeleton"), plot.WithoutAxes()))
}

// overlaps links photographs taken along some streets to those taken nearby, and
// forgets where they were. Every link has length 1.
func overlaps(ctx context.Context) (*format.Input, error) {
	places, err := metric.NewPoints(demo.Glyph().Noisy(5000, 0.02, 1).Points)
	if err != nil {
		return nil, err
	}
	near, err := neighbors.Radius(ctx, places, 0.06)
	if err != nil {
		return nil, err
	}
	var links []neighbors.Edge
	for v := range near.Len() {
		for _, u := range near.Neighbors(v) {
			links = append(links, neighbors.Edge{From: v, To: int(u), Length: 1})
		}
	}
	graph, err := neighbors.FromEdges(near.Len(), links)
	return &format.Input{Graph: graph}, err
}
