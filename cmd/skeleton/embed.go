package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/view/plot"
)

type embedCommand struct {
	Input string `arg:"" help:"The file to read, or - for standard input."`
	outputFlags
	Method string `required:"" placeholder:"NAME" help:"One of ${methods}."`
	Dim    int    `default:"2" placeholder:"N" help:"How many coordinates to give each row (default: 2)."`
	Seed   uint64 `group:"Method" placeholder:"N" help:"Seed the random choices."`
	methodFlags
	pictureFlags
	inputFlags
}

func (*embedCommand) Help() string {
	return `Writes a row for each row of the input, as csv or npy, or draws them as svg, png or pdf.

Examples:

	skeleton embed digits.csv --label class --method tsne -o map.csv -o map.png
	skeleton embed roll.npy --method isomap --k 10 -o flat.csv
	skeleton embed cities.csv --as distances --method smacof -o -`
}

// An embedding is what the outputs of embed and quality are made from.
type embedding struct {
	in     *format.Input
	points *metric.Points
	// Only quality has these.
	space metric.Space // the distances of in
	bar   *progress
}

func (c *embedCommand) Run(ctx context.Context) error {
	bar := c.newProgress()
	t, err := c.tune(c.Method, c.Dim, c.Seed, c.settings("embedding", bar))
	if err != nil {
		return err
	}
	outputs, err := plan(c.outputFlags, "csv", c.writer, c.Input, c.Labels)
	if err != nil {
		return err
	}
	in, err := c.open(ctx, c.Input)
	if err != nil {
		return err
	}
	result, err := t.embed(ctx, in)
	if bar.clear(); err != nil {
		return err
	}
	if err := save(ctx, outputs, embedding{in: in, points: result.Points}); err != nil {
		return err
	}
	unused := t.unused()
	c.summarize(in, joinRemarks([]remark{
		{true, fmt.Sprintf("%s in %d-D, cost %s", c.Method, c.Dim, rounded(result.Cost))},
		{result.Iterations > 0, count(result.Iterations, "iteration")},
		{!result.Converged, "not converged"},
		{result.Landmarks > 0, count(result.Landmarks, "landmark")},
		{result.Components > 1, count(result.Components, "piece") + " laid side by side"},
		{unused != nil, "with no use for " + strings.Join(unused, " or ")},
	}))
	return nil
}

func (c *embedCommand) writer(name string) (writer[embedding], error) {
	if extension := format.Extension(name); isPicture(extension) {
		return func(ctx context.Context, w io.Writer, e embedding) error {
			return c.draw(ctx, w, extension, c.Workers, plot.Scatter(e.points, c.plotOptions(e.in)...))
		}, nil
	}
	return c.rowWriter(name, func(_ context.Context, e embedding) ([]string, []float64, error) {
		return make([]string, e.points.Dim()), e.points.Flat(), nil
	})
}

// rowWriter returns a writer for a table that has values for each row that was
// kept. The skipped rows keep their places, as NaN.
func (f *inputFlags) rowWriter(name string, table func(context.Context, embedding) (columns []string, values []float64, err error)) (writer[embedding], error) {
	write, err := f.frameWriter(name)
	if err != nil {
		return nil, fmt.Errorf("%w; or draw it as svg, png or pdf", err)
	}
	return func(ctx context.Context, w io.Writer, e embedding) error {
		columns, values, err := table(ctx, e)
		if err != nil {
			return err
		}
		rows := format.Aligned(e.in, slices.Collect(slices.Chunk(values, len(columns))), slices.Repeat([]float64{math.NaN()}, len(columns)))
		f := &frame.Frame{Columns: columns, Values: slices.Concat(rows...), Labels: e.in.Labels}
		if e.in.Names != nil {
			f.Texts = []frame.Text{{Name: "name", Cells: e.in.Names}}
		}
		return write(ctx, w, f)
	}, nil
}
