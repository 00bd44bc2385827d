// Edges joins the edge pixels of a photograph into curves. It shows the steps of
// the published algorithm, and then what the default makes of the same pixels.
//
//	go run ./examples/edges [PHOTOGRAPH]
package main

import (
	"context"
	"flag"
	"fmt"
	"image/color"
	"log"
	"strings"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/examples/data"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/view/plot"
)

// Distances are in pixels.
const (
	touching = 1.5
	gap      = 8
	clutter  = 10
)

var (
	picture = flag.String("o", "edges.png", "the `picture` to draw: .png, .svg or .pdf")
	width   = flag.Int("width", 0, "its width in `pixels`")
)

func main() {
	if flag.Parse(); flag.NArg() > 1 {
		log.Fatal("usage: edges [flags] [PHOTOGRAPH]")
	}
	if err := run(context.Background(), flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, file string) error {
	in, err := load(ctx, file)
	if err != nil {
		return err
	}
	fmt.Printf("%d edge pixels\n", in.Points.Len())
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
		components, loops := g.Betti()
		fmt.Printf("%s: components %d, loops %d, curves %d\n", step.name, components, loops, len(g.Arcs))
		var curves [][][]float64
		for _, arc := range g.Arcs {
			curves = append(curves, arc.Path)
		}
		panels = append(panels, plot.Scatter(in.Points, plot.WithPointColor(color.Gray{Y: 200}), plot.WithLines(plot.Style{Width: 0.6}, curves...),
			plot.WithTitle(step.name), plot.WithYDown(), plot.WithoutAxes()))
	}
	fmt.Println("drawing", *picture)
	return plot.Figure{Panels: panels, Columns: 2, Width: *width}.Save(ctx, *picture)
}

// load reads the edge pixels of a photograph or, without one, of a cup of coffee.
func load(ctx context.Context, file string) (*format.Input, error) {
	options := format.Options{Pixels: format.EdgePixels}
	if file == "" {
		return format.Read(ctx, strings.NewReader(data.Coffee), options)
	}
	return format.Open(ctx, file, options)
}
