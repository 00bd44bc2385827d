// Roads draws a road map from GPS fixes, and writes it as GeoJSON. If it knows
// the trip of each fix, and so their order, it first fills in the way between them.
//
//	go run ./examples/roads [-trip COLUMN | -trips FILE] [FIXES]
//
// The trips of a GPX file are its tracks: pass -trip track.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/neighbors/sample"
	"github.com/skeleton/skeleton/view/plot"
)

var (
	picture    = flag.String("o", "roads.png", "the `picture` to draw: .png, .svg or .pdf")
	width      = flag.Int("width", 0, "its width in `pixels`")
	tripColumn = flag.String("trip", "", "the `column` that names the trip of each fix")
	tripFile   = flag.String("trips", "", "a `file` that names the trip of each fix")
	mapFile    = flag.String("map", "roads.geojson", "the `file` to write the map to")
)

func main() {
	if flag.Parse(); flag.NArg() > 1 {
		log.Fatal("usage: roads [flags] [FIXES]")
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
	points := in.Points
	fmt.Printf("%d fixes\n", points.Len())
	if in.Labels != nil {
		trips, count := number(format.Kept(in, in.Labels))
		even, err := sample.Resampler{}.Resample(ctx, points, trips)
		if err != nil {
			return err
		}
		points = even.Points
		fmt.Printf("%d trips, resampled to %d points %.3g apart\n", count, points.Len(), even.Step)
	}
	g, err := skeleton.ExtractSpace(ctx, points)
	if err != nil {
		return err
	}
	length := 0.0
	for _, road := range g.Arcs {
		length += road.Length
	}
	components, loops := g.Betti()
	fmt.Printf("%d roads, %.5g long in all: components %d, loops %d\n", len(g.Arcs), length, components, loops)
	if err := format.Save(ctx, *mapFile, g, format.Notes{Columns: in.Columns, CRS: in.CRS}); err != nil {
		return err
	}
	fmt.Printf("wrote %s\n", *mapFile)
	panel := plot.Skeleton(g, points)
	fmt.Println("drawing", *picture)
	return plot.Figure{Panels: []plot.Panel{panel}, Width: *width}.Save(ctx, *picture)
}

// load reads fixes and their trips or, without a file, simulates some.
func load(ctx context.Context, file string) (*format.Input, error) {
	if file == "" {
		return drive(150)
	}
	in, err := format.Open(ctx, file, format.Options{Label: *tripColumn})
	if err == nil && *tripFile != "" {
		in.Labels, err = format.OpenLabels(ctx, *tripFile, in.Len(), format.Options{})
	}
	return in, err
}

// number numbers labels from 0, in order of appearance.
func number(labels []string) (numbers []int32, count int) {
	known := map[string]int32{}
	for _, label := range labels {
		if _, seen := known[label]; !seen {
			known[label] = int32(len(known))
		}
		numbers = append(numbers, known[label])
	}
	return numbers, len(known)
}
