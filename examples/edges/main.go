// Edges joins the edge pixels of a photograph into curves. It shows the steps of
// the published algorithm, and then what the default makes of the same pixels.
//
//	go run ./examples/edges [PHOTOGRAPH]
package main

import (
	"context"
	"strings"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/examples/data"
	"github.com/skeleton/skeleton/examples/internal/demo"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/view/plot"
)

// Distances are in pixels.
const (
	touching = 1.5
	gap      = 8
	clutter  = 10
)

func main() { demo.Main("edges", "[PHOTOGRAPH]", 1, run) }

func run(ctx context.Context, job demo.Job) error {
	options := format.Options{Pixels: format.EdgePixels}
	in, err := job.Input(ctx, options, func() (*format.Input, error) {
		return format.Read(ctx, strings.NewReader(data.Coffee), options)
	})
	if err != nil {
		return err
	}
	job.Printf("%d edge pixels", in.Points.Len())
	plain, radius := skeleton.WithPlain(), skeleton.WithRadius(touching)
	var panels []plot.Panel
	for _, step := range []struct {
		name string
		opts []skeleton.Option
	}{
		{"raw", []skeleton.Option{plain, radius, skeleton.WithSmoothing(0)}},
		{"smoothed", []skeleton.Option{plain, radius}},
		{"repaired and simplified", []skeleton.Option{plain, radius, skeleton.WithRepair(gap), skeleton.WithSimplify(clutter)}},
		{"default", nil},
	} {
		g, err := skeleton.ExtractSpace(ctx, in.Points, step.opts...)
		if err != nil {
			return err
		}
		job.Printf("%s: %v", step.name, demo.TopologyOf(g))
		panels = append(panels, plot.Scatter(in.Points, plot.WithPointColor(demo.Grey), plot.WithLines(plot.Style{Width: 0.6}, demo.Paths(g)...),
			plot.WithTitle(step.name), plot.WithYDown(), plot.WithoutAxes()))
	}
	return job.Draw(ctx, 2, panels...)
}
