package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format"
)

type extractCommand struct {
	Input string `arg:"" help:"The file to read, or - for standard input."`
	outputFlags

	Detail        *float64 `group:"Skeleton" xor:"detail" placeholder:"X" help:"1 is the automatic choice; 2 keeps features half as large, and 0.5 only those twice as large."`
	Simplify      *float64 `group:"Skeleton" xor:"detail" placeholder:"T" help:"Remove the branches and loops that span less than T, in the data's units."`
	K             *int     `group:"Skeleton" xor:"neighbors" placeholder:"N" help:"Join each point to its N nearest."`
	Radius        *float64 `group:"Skeleton" xor:"neighbors" placeholder:"R" help:"Join the points that are at most R apart."`
	Repair        float64  `group:"Skeleton" placeholder:"D" help:"Join tips across gaps of up to D."`
	Base          []int    `group:"Skeleton" xor:"height" placeholder:"ROW" help:"Measure heights from these rows, counted from 0. SWC is rooted near them."`
	Function      string   `group:"Skeleton" xor:"height" placeholder:"COLUMN" help:"Take heights from a coordinate, or from the --label column."`
	Smoothing     *int     `group:"Skeleton" placeholder:"N" help:"Smooth each arc N times."`
	Tree          bool     `group:"Skeleton" help:"Open each loop at its weakest place."`
	Plain         bool     `group:"Skeleton" help:"Run the published algorithm and nothing else."`
	Ridge         bool     `group:"Skeleton" help:"First move the points onto the ridges of their density."`
	Bandwidth     *float64 `group:"Skeleton" placeholder:"H" help:"Like --ridge, with a Gaussian of this width."`
	PrincipalArcs bool     `group:"Skeleton" help:"Refit each arc as a principal curve."`
	Seed          uint64   `group:"Skeleton" placeholder:"N" help:"Seed the random choices."`
	CRS           string   `group:"Output" name:"crs" placeholder:"NAME" help:"The reference system to name in GeoJSON, such as EPSG:32616."`

	inputFlags
}

func (*extractCommand) Help() string {
	return `With no flags, everything is chosen from the data, and the summary says what was chosen.

Reads CSV, TSV, XYZ, NPY, NPZ, PLY, LAS, PCD, OFF, OBJ, SWC, GPX, GeoJSON, MatrixMarket, PNG and
JPEG, gzipped or not. Writes json, graphml, dot, geojson, swc, ply, obj and csv (the place of each
row; or the arcs or nodes, for a name that ends in arcs.csv or nodes.csv).

Examples:

	skeleton extract scan.ply --tree -o tree.swc -o tree.arcs.csv
	skeleton extract fixes.gpx --detail 2 -o roads.geojson
	skeleton extract links.csv --as edges -o -`
}

// An extraction is what the outputs of extract are made from.
type extraction struct {
	in    *format.Input
	graph *skeleton.Graph
	notes format.Notes
}

func (c *extractCommand) Run(ctx context.Context) error {
	outputs, err := plan(c.outputFlags, "json", c.writer, c.Input, c.Labels)
	if err != nil {
		return err
	}
	in, err := c.open(ctx, c.Input)
	if err != nil {
		return err
	}
	bar := c.newProgress()
	opts, err := c.skeletonOptions(in, bar)
	if err != nil {
		return err
	}
	g, err := in.Extract(ctx, opts...)
	if bar.clear(); err != nil {
		return err
	}
	notes := in.Notes()
	notes.CRS, notes.Roots, notes.Workers = cmp.Or(c.CRS, notes.CRS), c.Base, c.Workers
	if err := save(ctx, outputs, extraction{in, g, notes}); err != nil {
		return err
	}
	summary := describeSkeleton(g)
	if _, loops := g.Betti(); loops > 0 && slices.ContainsFunc(append(c.Output, "."+c.To), func(path string) bool { return format.Extension(path) == "swc" }) {
		summary += "; " + count(loops, "loop") + " cut for SWC, as its header lists"
	}
	c.summarize(in, summary)
	return nil
}

func (c *extractCommand) writer(name string) (writer[extraction], error) {
	write, err := format.WriterFor(name)
	return func(w io.Writer, e extraction) error { return write(w, e.graph, e.notes) }, err
}

func (c *extractCommand) skeletonOptions(in *format.Input, bar *progress) ([]skeleton.Option, error) {
	opts := []skeleton.Option{
		skeleton.WithRepair(c.Repair), skeleton.WithSeed(c.Seed),
		skeleton.WithWorkers(c.Workers), skeleton.WithMemoryLimit(int64(c.MemoryLimit)),
		skeleton.WithProgress(func(p skeleton.Progress) { bar.show(string(p.Stage), p.Fraction) }),
	}
	opts = appendGiven(opts, skeleton.WithDetail, c.Detail)
	opts = appendGiven(opts, skeleton.WithSimplify, c.Simplify)
	opts = appendGiven(opts, skeleton.WithK, c.K)
	opts = appendGiven(opts, skeleton.WithRadius, c.Radius)
	opts = appendGiven(opts, skeleton.WithSmoothing, c.Smoothing)
	if c.Ridge {
		opts = append(opts, skeleton.WithRidge(0))
	}
	opts = appendGiven(opts, skeleton.WithRidge, c.Bandwidth)
	if c.PrincipalArcs {
		opts = append(opts, skeleton.WithPrincipalArcs())
	}
	if c.Tree {
		opts = append(opts, skeleton.WithTree())
	}
	if c.Plain {
		opts = append(opts, skeleton.WithPlain())
	}
	if c.Base != nil {
		rows := make([]int, len(c.Base))
		for i, fileRow := range c.Base {
			var err error
			if rows[i], err = in.Row(fileRow); err != nil {
				return nil, fmt.Errorf("--base: %w", err)
			}
		}
		opts = append(opts, skeleton.WithBase(rows...))
	}
	if c.Function != "" {
		heights, err := c.heights(in)
		if err != nil {
			return nil, err
		}
		opts = append(opts, skeleton.WithFunction(heights))
	}
	return opts, nil
}

// appendGiven appends the option for a flag, if the flag was given.
func appendGiven[T, Option any](opts []Option, option func(T) Option, flag *T) []Option {
	if flag == nil {
		return opts
	}
	return append(opts, option(*flag))
}

// heights returns the column that --function names.
func (c *extractCommand) heights(in *format.Input) (heights []float64, err error) {
	named := func(name string) bool { return strings.EqualFold(name, c.Function) }
	if column := slices.IndexFunc(in.Columns, named); column >= 0 && in.Points != nil {
		for row := range in.Points.Len() {
			heights = append(heights, in.Points.Row(row)[column])
		}
		return heights, nil
	}
	if !named(c.Label) {
		return nil, usagef("--function %s is not among the coordinates (%s); to use another column, also pass it to --label", c.Function, abridge(in.Columns))
	}
	for _, label := range format.Kept(in, in.Labels) {
		height, err := strconv.ParseFloat(label, 64)
		if err != nil {
			return nil, fmt.Errorf("--function: column %s holds %.40q, which is not a number", c.Function, label)
		}
		heights = append(heights, height)
	}
	return heights, nil
}
