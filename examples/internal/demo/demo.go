// Package demo is the plumbing that the example programs share: their command
// line, their pictures and the summary of a skeleton.
package demo

import (
	"context"
	"flag"
	"fmt"
	"image/color"
	"io"
	"os"
	"os/signal"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/view/plot"
)

// Grey is for points that are only a background.
var Grey = color.Gray{Y: 200}

// A Job is one run of an example.
type Job struct {
	// Files are the user's inputs. Without any, the example brings its own.
	Files []string
	// Picture is the file to draw to, and Width its width in pixels or 0.
	Picture string
	Width   int
	Out     io.Writer
}

// Main parses the command line, which may have at most so many files, and calls
// run. Flags of the example's own must be defined first.
func Main(name, usage string, files int, run func(context.Context, Job) error) {
	job := Job{Out: os.Stdout}
	flag.StringVar(&job.Picture, "o", name+".png", "the `picture` to draw: .png, .svg or .pdf")
	flag.IntVar(&job.Width, "width", 0, "its width in `pixels`")
	flag.Usage = func() {
		fmt.Fprintf(flag.CommandLine.Output(), "usage: %s [flags] %s\n", name, usage)
		flag.PrintDefaults()
	}
	flag.Parse()
	if job.Files = flag.Args(); len(job.Files) > files {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, job)
	if stop(); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", name, err)
		os.Exit(1)
	}
}

// Input reads the user's file if there is one, and otherwise calls generate.
func (j Job) Input(ctx context.Context, o format.Options, generate func() (*format.Input, error)) (*format.Input, error) {
	if len(j.Files) == 0 {
		return generate()
	}
	return format.Open(ctx, j.Files[0], o)
}

// Printf writes a line of the report.
func (j Job) Printf(format string, args ...any) { fmt.Fprintf(j.Out, format+"\n", args...) }

// Draw saves the picture. With 0 columns, the panels are all in one row.
func (j Job) Draw(ctx context.Context, columns int, panels ...plot.Panel) error {
	if columns == 0 {
		columns = len(panels)
	}
	if err := (plot.Figure{Panels: panels, Columns: columns, Width: j.Width}).Save(ctx, j.Picture); err != nil {
		return err
	}
	j.Printf("drew %s", j.Picture)
	return nil
}

// A Topology counts the parts of a graph.
type Topology struct{ Components, Loops, Tips int }

// TopologyOf counts the parts of g.
func TopologyOf(g *skeleton.Graph) (t Topology) {
	t.Components, t.Loops = g.Betti()
	for _, degree := range g.Degrees() {
		if degree == 1 {
			t.Tips++
		}
	}
	return t
}

func (t Topology) String() string {
	return fmt.Sprintf("components %d, loops %d, tips %d", t.Components, t.Loops, t.Tips)
}

// Paths returns the path of each arc.
func Paths(g *skeleton.Graph) (paths [][][]float64) {
	for _, arc := range g.Arcs {
		paths = append(paths, arc.Path)
	}
	return paths
}
