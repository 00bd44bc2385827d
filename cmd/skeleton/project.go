package main

import (
	"context"
	"fmt"
	"math"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/metric"
)

type projectCommand struct {
	Skeleton string `arg:"" help:"A skeleton that extract wrote as JSON."`
	Input    string `arg:"" help:"The points to place, or - for standard input."`
	outputFlags
	inputFlags
}

func (*projectCommand) Help() string {
	return `Writes a row for each row of the input: the nearest arc, the fraction t of the way along it,
and the distance to it.

Example:

	skeleton project roads.json fixes.gpx -o places.csv`
}

func (c *projectCommand) Run(ctx context.Context) error {
	outputs, err := plan(c.outputFlags, "csv", c.frameWriter, c.Skeleton, c.Input, c.Labels)
	if err != nil {
		return err
	}
	g, err := format.Load(ctx, c.Skeleton, c.limits())
	if err != nil {
		return err
	}
	projector, err := g.Projector(ctx)
	if err != nil {
		return fmt.Errorf("%s: %w", c.Skeleton, err)
	}
	in, err := c.open(ctx, c.Input)
	if err != nil {
		return err
	}
	if in.Points == nil {
		return usagef("only points can be placed on a skeleton; leave out --as")
	}
	if in.Points.Metric() == metric.GreatCircle && g.Params.Metric != metric.GreatCircle {
		return fmt.Errorf("%s holds longitude and latitude, and the skeleton was not extracted from those; convert the points to its coordinates, or pass --metric %v", c.Input, g.Params.Metric)
	}
	places, err := projector.ProjectAll(ctx, in.Points, c.Workers)
	if err != nil {
		return fmt.Errorf("%s: %w", c.Input, err)
	}
	rows := &frame.Frame{Columns: []string{"arc", "t", "distance"}, Values: make([]float64, 0, 3*in.Len()), Labels: in.Labels}
	for _, p := range format.Aligned(in, places, skeleton.Projection{Place: skeleton.Place{Arc: -1}, Distance: math.NaN()}) {
		rows.Values = append(rows.Values, float64(p.Arc), p.T, p.Distance)
	}
	if err := save(ctx, outputs, rows); err != nil {
		return err
	}
	mean := 0.0
	for _, p := range places {
		mean += p.Distance / float64(len(places))
	}
	c.summarize(in, fmt.Sprintf("placed on %s, at a mean distance of %s", count(len(g.Arcs), "arc"), withUnit(mean, g.Params.Metric)))
	return nil
}
