// Characters finds the strokes of a glyph: the skeleton of its ink, followed
// straight on through the junctions.
//
//	go run ./examples/characters [IMAGE]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/view/plot"
)

var (
	picture = flag.String("o", "characters.png", "the `picture` to draw: .png, .svg or .pdf")
	width   = flag.Int("width", 0, "its width in `pixels`")
)

func main() {
	if flag.Parse(); flag.NArg() > 1 {
		log.Fatal("usage: characters [flags] [IMAGE]")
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
	g, err := skeleton.ExtractSpace(ctx, points)
	if err != nil {
		return err
	}
	strokeOf, count, err := strokes(g)
	if err != nil {
		return err
	}
	components, loops := g.Betti()
	fmt.Printf("%d pixels of ink: components %d, loops %d, strokes %d\n", points.Len(), components, loops, count)
	lengths := make([]float64, count)
	for arc, stroke := range strokeOf {
		if stroke >= 0 {
			lengths[stroke] += g.Arcs[arc].Length
		}
	}
	for stroke, length := range lengths {
		fmt.Printf("stroke %d is %.0f pixels long\n", stroke+1, length)
	}
	labels := make([]string, len(g.Phi))
	for row, place := range g.Phi {
		if place.Arc >= 0 && strokeOf[place.Arc] >= 0 {
			labels[row] = fmt.Sprintf("stroke %2d", strokeOf[place.Arc]+1)
		}
	}
	panel := plot.Skeleton(g, points, plot.WithLabels(labels), plot.WithYDown(), plot.WithoutAxes())
	fmt.Println("drawing", *picture)
	return plot.Figure{Panels: []plot.Panel{panel}, Width: *width}.Save(ctx, *picture)
}

// load reads the ink of an image or, without one, draws a glyph.
func load(ctx context.Context, file string) (*metric.Points, error) {
	if file == "" {
		return metric.NewPoints(shapes.Glyph().Pixels(220, 6).Points)
	}
	in, err := format.Open(ctx, file, format.Options{Pixels: format.Ink})
	if err != nil {
		return nil, err
	}
	return in.Points, nil
}
