package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/skeleton/skeleton/embed/quality"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/view/plot"
)

type qualityCommand struct {
	Input    string `arg:"" help:"The original points, distances or edges."`
	Embedded string `arg:"" help:"Their embedding, row for row."`
	K        int    `default:"12" placeholder:"N" help:"The size of the neighbourhoods to compare (default: 12)."`
	Sample   *int   `placeholder:"N" help:"Judge only N rows, drawn at random (default: all, up to 20,000)."`
	Seed     uint64 `placeholder:"N" help:"Seed that draw."`

	Output    []string `short:"o" sep:"none" placeholder:"FILE" help:"Also write the scores of each row as csv or npy, or draw where the embedding misleads as svg, png or pdf."`
	Proximity *int     `group:"Pictures" placeholder:"ROW" help:"Also draw the true distances from this row."`
	pictureFlags
	inputFlags
}

func (*qualityCommand) Help() string {
	return `Prints trustworthiness, continuity, stress and other measures as JSON. The flags for input apply
to the original; the embedding is read as it is. The distances in a graph are its shortest paths.

A picture has the Shepard diagram, tears and false neighbours (CheckViz), compression and stretching.

Examples:

	skeleton quality digits.csv map.csv --k 12
	skeleton quality digits.csv map.csv -o faults.png -o scores.csv`
}

func (c *qualityCommand) Run(ctx context.Context) error {
	outputs, err := plan(outputFlags{Output: c.Output}, "csv", c.writer, c.Input, c.Embedded, c.Labels)
	if err != nil {
		return err
	}
	if slices.Contains(c.Output, stdio) {
		return usagef("standard output holds the JSON; give -o a file")
	}
	in, err := c.open(ctx, c.Input)
	if err != nil {
		return err
	}
	embedded, err := open(ctx, c.Embedded, format.Options{
		As: format.AsPoints, SkipMissing: len(in.Skipped) > 0, Workers: c.Workers, MemoryLimit: int64(c.MemoryLimit),
	})
	if err != nil {
		return err
	}
	if got, want := embedded.Points.Len(), in.Len()-len(in.Skipped); got != want {
		return fmt.Errorf("%w: %s has %d rows and %s has %d; an embedding has one for each", metric.ErrShape, c.Embedded, got, c.Input, want)
	}
	if len(embedded.Skipped) > 0 && !slices.Equal(embedded.Skipped, in.Skipped) {
		return fmt.Errorf("%w: %s and %s lack coordinates in different rows; give an embedding of the same rows", metric.ErrShape, c.Embedded, c.Input)
	}
	bar := c.newProgress()
	e := embedding{in: in, space: in.Space(), points: embedded.Points, bar: bar}
	defer bar.clear()
	if in.Graph != nil {
		if e.space, err = shortestPaths(ctx, in.Graph, c.settings("distances", bar)); errors.Is(err, errPieces) {
			return fmt.Errorf("%s: %w, and quality needs a distance between every two nodes; judge each component alone", c.Input, err)
		} else if err != nil {
			return err
		}
	}
	summary, err := quality.Summarize(ctx, e.space, e.points, c.K, c.qualityOptions(bar)...)
	if bar.clear(); err != nil {
		return err
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(summary); err != nil {
		return err
	}
	err = save(ctx, outputs, e)
	if bar.clear(); err != nil {
		return err
	}
	c.summarize(in, "compared with "+describeInput(embedded))
	return nil
}

func (c *qualityCommand) qualityOptions(bar *progress) []quality.Option {
	return appendGiven([]quality.Option{
		quality.WithSeed(c.Seed), quality.WithWorkers(c.Workers), quality.WithMemoryLimit(int64(c.MemoryLimit)), quality.WithProgress(bar.of("quality")),
	}, quality.WithSample, c.Sample)
}

func (c *qualityCommand) writer(name string) (writer[embedding], error) {
	if extension := format.Extension(name); isPicture(extension) {
		return func(ctx context.Context, w io.Writer, e embedding) error { return c.drawFaults(ctx, w, extension, e) }, nil
	}
	return c.rowWriter(name, func(ctx context.Context, e embedding) (columns []string, values []float64, err error) {
		scores, err := quality.Ranks(ctx, e.space, e.points, c.K, c.qualityOptions(e.bar)...)
		if err != nil {
			return nil, nil, err
		}
		values = slices.Repeat([]float64{math.NaN()}, 2*e.points.Len())
		for i, row := range scores.Rows {
			values[2*row], values[2*row+1] = scores.RowTrustworthiness[i], scores.RowContinuity[i]
		}
		return []string{"trustworthiness", "continuity"}, values, nil
	})
}

func (c *qualityCommand) drawFaults(ctx context.Context, w io.Writer, extension string, e embedding) error {
	input, opts := e.space, append(c.viewpoint(e.in), plot.WithNeighbors(c.K))
	first := opts
	if c.Title != "" {
		first = append(slices.Clone(opts), plot.WithTitle(c.Title))
	}
	panels := []plot.Panel{
		plot.CheckViz(input, e.points, first...), plot.Shepard(input, e.points),
		plot.Compression(input, e.points, opts...), plot.Stretching(input, e.points, opts...),
	}
	if c.Proximity != nil {
		row, err := e.in.Row(*c.Proximity)
		if err != nil {
			return err
		}
		panels = append(panels, plot.Proximity(input, e.points, row, opts...))
	}
	return c.draw(ctx, w, extension, c.Workers, panels...)
}
