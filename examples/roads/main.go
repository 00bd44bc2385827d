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

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/examples/internal/demo"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/neighbors/sample"
	"github.com/skeleton/skeleton/view/plot"
)

var (
	tripColumn = flag.String("trip", "", "the `column` that names the trip of each fix")
	tripFile   = flag.String("trips", "", "a `file` that names the trip of each fix")
	mapFile    = flag.String("map", "roads.geojson", "the `file` to write the map to")
)

func main() { demo.Main("roads", "[FIXES]", 1, run) }

func run(ctx context.Context, job demo.Job) error {
	in, err := job.Input(ctx, format.Options{Label: *tripColumn}, func() (*format.Input, error) { return drive(150) })
	if err != nil {
		return err
	}
	if *tripFile != "" {
		if in.Labels, err = format.OpenLabels(ctx, *tripFile, in.Len(), format.Options{}); err != nil {
			return err
		}
	}
	points := in.Points
	job.Printf("%d fixes", points.Len())
	if in.Labels != nil {
		trips, names := demo.Number(format.Kept(in, in.Labels))
		even, err := sample.Resampler{}.Resample(ctx, points, trips)
		if err != nil {
			return err
		}
		points = even.Points
		job.Printf("%d trips, resampled to %d points %.3g apart", len(names), points.Len(), even.Step)
	}
	g, err := skeleton.ExtractSpace(ctx, points)
	if err != nil {
		return err
	}
	length := 0.0
	for _, road := range g.Arcs {
		length += road.Length
	}
	job.Printf("%d roads, %.5g long in all: %v", len(g.Arcs), length, demo.TopologyOf(g))
	if err := format.Save(ctx, *mapFile, g, format.Notes{Columns: in.Columns, CRS: in.CRS}); err != nil {
		return err
	}
	job.Printf("wrote %s", *mapFile)
	return job.Draw(ctx, 0, plot.Skeleton(g, points))
}
