package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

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
	Subset        *int     `group:"Skeleton" placeholder:"N" help:"Find the skeleton of N rows drawn at random, and place the rest on it."`
	Repair        float64  `group:"Skeleton" placeholder:"D" help:"Join tips across gaps of up to D."`
	Base          []int    `group:"Skeleton" xor:"height" placeholder:"ROW" help:"Measure heights from these rows, counted from 0."`
	Function      string   `group:"Skeleton" xor:"height" placeholder:"COLUMN" help:"Take heights from this column of the input, or of --labels."`
	Smoothing     *int     `group:"Skeleton" placeholder:"N" help:"Smooth each arc N times."`
	Tree          bool     `group:"Skeleton" help:"Open each loop at its weakest place."`
	Plain         bool     `group:"Skeleton" help:"Run the published algorithm and nothing else."`
	Ridge         bool     `group:"Skeleton" help:"First move the points onto the ridges of their density."`
	Bandwidth     *float64 `group:"Skeleton" placeholder:"H" help:"Like --ridge, with a Gaussian of this width."`
	PrincipalArcs bool     `group:"Skeleton" help:"Refit each arc as a principal curve."`
	Seed          uint64   `group:"Skeleton" placeholder:"N" help:"Seed the random choices."`

	KeepLoops    *int     `group:"Afterwards" placeholder:"N" help:"Keep only the N most significant loops."`
	Prune        *float64 `group:"Afterwards" placeholder:"L" help:"Remove the branches shorter than L."`
	MinComponent *float64 `group:"Afterwards" placeholder:"L" help:"Drop the components shorter than L in all."`
	Root         *int     `group:"Afterwards" placeholder:"ROW" help:"Give each row its distance along the skeleton from this one (pseudotime), and root SWC near it."`
	Resample     *int     `group:"Afterwards" placeholder:"RUNS" help:"Give each arc its trust: the share of runs on random halves of the rows that it appears in."`
	Embed        string   `group:"Afterwards" placeholder:"METHOD" help:"Carry the skeleton into an embedding, for drawing: ${methods}."`
	Dim          *int     `group:"Afterwards" placeholder:"N" help:"The dimension of that embedding (default: 2)."`
	CRS          string   `group:"Afterwards" name:"crs" placeholder:"NAME" help:"The reference system to name in GeoJSON, such as EPSG:32616."`

	pictureFlags
	inputFlags
}

func (*extractCommand) Help() string {
	return `With no flags, everything is chosen from the data, and the summary says what was chosen.

Reads CSV, TSV, XYZ, NPY, NPZ, PLY, LAS, PCD, OFF, OBJ, SWC, GPX, GeoJSON, MatrixMarket, PNG and
JPEG, gzipped or not. Writes json, graphml, dot, geojson, swc, ply, obj and csv (the place of each
row; or the arcs or nodes, for a name that ends in arcs.csv or nodes.csv). Draws svg, png and
pdf (the persistence diagram, for a name such as out.diagram.svg), and html, an interactive page.

Examples:

	skeleton extract scan.ply --tree -o tree.swc -o tree.arcs.csv
	skeleton extract fixes.gpx --detail 2 -o roads.geojson
	skeleton extract cells.csv --label type --root 0 -o cells.html -o pseudotime.csv
	skeleton extract photo.jpg --pixels edges --repair 5 -o edges.svg
	skeleton extract links.csv --as edges -o -`
}

// check finds the faults in the flags that would otherwise wait for the extraction.
func (c *extractCommand) check() error {
	switch {
	case c.KeepLoops != nil && *c.KeepLoops < 0:
		return usagef("--keep-loops must be 0 or more")
	case c.Prune != nil && !(*c.Prune >= 0):
		return usagef("--prune must be 0 or more")
	case c.MinComponent != nil && !(*c.MinComponent >= 0):
		return usagef("--min-component must be 0 or more")
	case c.Resample != nil && *c.Resample < 1:
		return usagef("--resample must be 1 or more")
	case c.Dim != nil && c.Embed == "":
		return usagef("--dim is the dimension of an embedding; name its method with --embed")
	}
	return nil
}

func (c *extractCommand) Run(ctx context.Context) error {
	if err := c.check(); err != nil {
		return err
	}
	outputs, err := plan(c.outputFlags, "json", c.writer, c.Input, c.Labels)
	if err != nil {
		return err
	}
	in, err := c.open(ctx, c.Input)
	if err != nil {
		return err
	}
	bar := c.newProgress()
	e, err := c.extract(ctx, in, bar)
	if bar.clear(); err == nil {
		err = save(ctx, outputs, e)
	}
	if bar.clear(); err != nil {
		return err
	}
	summary := describeSkeleton(e.graph)
	if _, loops := e.graph.Betti(); loops > 0 && slices.ContainsFunc(outputs, func(o output[*extraction]) bool { return o.format == "swc" }) {
		summary += "; " + count(loops, "loop") + " cut for SWC, as its header lists"
	}
	if c.Resample != nil {
		sure := len(slices.DeleteFunc(slices.Clone(e.notes.Trust), func(share float64) bool { return share <= 0.5 }))
		summary += fmt.Sprintf("; %d of %s came back in most runs", sure, count(len(e.graph.Arcs), "arc"))
	}
	c.summarize(in, summary)
	return nil
}

// An extraction is what the outputs of extract are made from.
type extraction struct {
	in    *format.Input
	kept  *skeleton.Graph // of the rows that were kept, which pictures show
	graph *skeleton.Graph // of all the rows of the file
	notes format.Notes
	bar   *progress
}

func (c *extractCommand) extract(ctx context.Context, in *format.Input, bar *progress) (*extraction, error) {
	opts, err := c.skeletonOptions(ctx, in, bar)
	if err != nil {
		return nil, err
	}
	e := &extraction{in: in, notes: in.Notes(), bar: bar}
	e.notes.CRS, e.notes.Roots, e.notes.Workers = cmp.Or(c.CRS, in.CRS), c.Base, c.Workers
	if c.Root != nil {
		if _, err := in.Row(*c.Root); err != nil {
			return nil, fmt.Errorf("--root: %w", err)
		}
		e.notes.Roots = []int{*c.Root}
	}
	kept := format.Input{Points: in.Points, Distances: in.Distances, Graph: in.Graph}
	if e.kept, err = kept.Extract(ctx, opts...); err != nil {
		return nil, err
	}
	if e.kept, err = c.edit(ctx, e.kept); err != nil {
		return nil, err
	}
	if c.Resample != nil {
		var trust skeleton.Trust
		if in.Graph != nil {
			trust, err = e.kept.ResampleGraph(ctx, in.Graph, *c.Resample, opts...)
		} else {
			trust, err = e.kept.Resample(ctx, in.Space(), *c.Resample, opts...)
		}
		if err != nil {
			return nil, err
		}
		e.notes.Trust = trust.Arcs
	}
	if e.graph = e.kept; len(in.Skipped) > 0 {
		if e.graph, err = e.kept.InsertRows(in.Skipped); err != nil {
			return nil, err
		}
	}
	if c.Root != nil {
		if e.notes.Pseudotime, err = e.graph.DistancesFrom(e.graph.Phi[*c.Root]); err != nil {
			return nil, fmt.Errorf("--root: %w", err)
		}
	}
	return e, nil
}

// edit makes the changes that come after extraction.
func (c *extractCommand) edit(ctx context.Context, g *skeleton.Graph) (_ *skeleton.Graph, err error) {
	if c.KeepLoops != nil {
		if g, err = g.KeepLoops(ctx, *c.KeepLoops); err != nil {
			return nil, err
		}
	}
	if c.Prune != nil {
		if g, err = g.Prune(*c.Prune); err != nil {
			return nil, err
		}
	}
	if c.MinComponent != nil {
		return g.DropComponents(func(part skeleton.Component) bool { return part.Length < *c.MinComponent })
	}
	return g, nil
}

func (c *extractCommand) writer(name string) (writer[*extraction], error) {
	switch extension := format.Extension(name); {
	case extension == "html":
		return func(ctx context.Context, w io.Writer, e *extraction) error { return c.writePage(ctx, w, e) }, nil
	case isPicture(extension):
		return func(ctx context.Context, w io.Writer, e *extraction) error {
			return c.draw(ctx, w, extension, c.Workers, c.panel(name, e))
		}, nil
	}
	write, err := format.WriterFor(name)
	if err != nil {
		return nil, fmt.Errorf("%w; or draw it as svg, png, pdf or html", err)
	}
	return func(ctx context.Context, w io.Writer, e *extraction) error { return write(ctx, w, e.graph, e.notes) }, nil
}
