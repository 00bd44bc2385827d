// Characters finds the strokes of a glyph: the skeleton of its ink, followed
// straight on through the junctions.
//
//	go run ./examples/characters [IMAGE]
package main

import (
	"context"
	"fmt"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/examples/internal/demo"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/view/plot"
)

func main() { demo.Main("characters", "[IMAGE]", 1, run) }

func run(ctx context.Context, job demo.Job) error {
	in, err := job.Input(ctx, format.Options{Pixels: format.Ink}, func() (*format.Input, error) {
		return demo.Points(demo.Glyph().Pixels(220, 6).Points)
	})
	if err != nil {
		return err
	}
	g, err := skeleton.ExtractSpace(ctx, in.Points)
	if err != nil {
		return err
	}
	strokeOf, count, err := strokes(g)
	if err != nil {
		return err
	}
	job.Printf("%d pixels of ink: %v, strokes %d", in.Points.Len(), demo.TopologyOf(g), count)
	lengths := make([]float64, count)
	for arc, stroke := range strokeOf {
		if stroke >= 0 {
			lengths[stroke] += g.Arcs[arc].Length
		}
	}
	for stroke, length := range lengths {
		job.Printf("stroke %d is %.0f pixels long", stroke+1, length)
	}
	labels := make([]string, len(g.Phi))
	for row, place := range g.Phi {
		if place.Arc >= 0 && strokeOf[place.Arc] >= 0 {
			labels[row] = fmt.Sprintf("stroke %2d", strokeOf[place.Arc]+1)
		}
	}
	return job.Draw(ctx, 0, plot.Skeleton(g, in.Points, plot.WithLabels(labels), plot.WithYDown(), plot.WithoutAxes()))
}
