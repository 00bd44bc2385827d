package main

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"strings"

	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/view"
	"github.com/skeleton/skeleton/view/plot"
)

type pictureFlags struct {
	Title string    `group:"Pictures" placeholder:"TEXT" help:"A title."`
	Width int       `group:"Pictures" placeholder:"N" help:"The width in pixels (default: 1400)."`
	View  []float64 `group:"Pictures" placeholder:"DEGREES" help:"The azimuth and elevation to see 3-D data from, as in 30,20."`
	YDown bool      `group:"Pictures" help:"Draw y growing downwards, as is done unasked when the input is a picture."`
}

// Validate is called once the flags are parsed.
func (f *pictureFlags) Validate() error {
	if len(f.View) != 0 && len(f.View) != 2 {
		return usagef("--view takes an azimuth and an elevation, as in --view 30,20")
	}
	if f.Width != 0 && (f.Width < plot.MinColumnWidth || f.Width > plot.MaxWidth) {
		return usagef("--width must be from %d to %d", plot.MinColumnWidth, plot.MaxWidth)
	}
	return nil
}

func isPicture(extension string) bool {
	return extension == "svg" || extension == "png" || extension == "pdf"
}

// named reports whether a file's name, less its extension, ends in kind.
func named(name, kind string) bool {
	return strings.HasSuffix(strings.TrimSuffix(strings.ToLower(name), ".gz"), kind+"."+format.Extension(name))
}

func (f *pictureFlags) draw(ctx context.Context, w io.Writer, extension string, workers int, panels ...plot.Panel) error {
	return plot.Figure{Panels: panels, Width: f.Width, Workers: workers}.Write(ctx, w, extension)
}

// viewpoint returns the options that say how to look at the rows of in.
func (f *pictureFlags) viewpoint(in *format.Input) (opts []plot.Option) {
	if len(f.View) == 2 {
		opts = append(opts, plot.WithView(f.View[0], f.View[1]))
	}
	if f.YDown || in.Image {
		opts = append(opts, plot.WithYDown())
	}
	return opts
}

// plotOptions adds the title and the labels.
func (f *pictureFlags) plotOptions(in *format.Input) []plot.Option {
	opts := append(f.viewpoint(in), plot.WithTitle(f.Title))
	if in.Labels != nil {
		opts = append(opts, plot.WithLabels(format.Kept(in, in.Labels)))
	}
	return opts
}

func (c *extractCommand) panel(name string, e *extraction) plot.Panel {
	if named(name, "diagram") {
		return plot.Diagram(e.kept, plot.WithTitle(c.Title))
	}
	opts := c.plotOptions(e.in)
	if e.notes.Pseudotime != nil {
		opts = append(opts, plot.WithValues("pseudotime", format.Kept(e.in, e.notes.Pseudotime)))
	}
	return plot.Skeleton(e.kept, e.in.Points, opts...)
}

func (c *extractCommand) writePage(ctx context.Context, w io.Writer, e *extraction) error {
	opts := []view.Option{view.WithTitle(cmp.Or(c.Title, filepath.Base(c.Input))), view.WithProgress(e.bar.of("page")), view.WithWorkers(c.Workers)}
	if len(c.View) == 2 {
		opts = append(opts, view.WithView(c.View[0], c.View[1]))
	}
	if c.YDown || e.in.Image {
		opts = append(opts, view.WithYDown())
	}
	if e.in.Labels != nil {
		opts = append(opts, view.WithLabels(cmp.Or(c.Label, "label"), format.Kept(e.in, e.in.Labels)))
	}
	if e.notes.Pseudotime != nil {
		opts = append(opts, view.WithValues("pseudotime", format.Kept(e.in, e.notes.Pseudotime)))
	}
	if e.in.Distances != nil {
		opts = append(opts, view.WithDistances(e.in.Distances))
	}
	return view.Write(ctx, w, e.kept, e.in.Points, opts...)
}
