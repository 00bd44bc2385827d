// Compare runs the default extraction beside three rivals: Kégl's principal graph
// (PGA), subspace-constrained mean shift (LDPC) and metric graph reconstruction
// (MGR). It prints a table in Markdown.
//
//	go run ./examples/compare [-truth GRAPH.json] [POINTS]
//
// Each rival is run at 16 settings, and shown at the one whose topology, and
// then whose error, is nearest the truth. The truth for a file is JSON, with
// "vertices" as coordinates and "edges" as pairs of their numbers. Without it,
// the default skeleton stands in, so that the rivals are shown at their most alike.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"image/color"
	"log"

	"github.com/skeleton/skeleton/view/plot"
)

var (
	picture   = flag.String("o", "compare.png", "the `picture` to draw: .png, .svg or .pdf")
	width     = flag.Int("width", 0, "its width in `pixels`")
	truthFile = flag.String("truth", "", "the `file` with the true graph")
)

func main() {
	if flag.Parse(); flag.NArg() > 1 {
		log.Fatal("usage: compare [flags] [POINTS]")
	}
	if err := run(context.Background(), flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, file string) error {
	inputs, err := load(ctx, file)
	if err != nil {
		return err
	}
	fmt.Printf("| Input | Method | Setting | Components, loops, tips | Error | Time (ms) |\n|---|---|---|---|--:|--:|\n")
	var panels []plot.Panel
	for _, in := range inputs {
		fmt.Printf("| **%s** | %s | %d points in %d-D | %s | | |\n", in.name, in.truthName, in.points.Len(), in.points.Dim(), topologyOf(in.truth))
		for _, m := range methods {
			if m.planar && in.points.Dim() != 2 {
				fmt.Printf("| | %s | 2-D only | | | |\n", m.name)
				panels = append(panels, plot.Panel{})
				continue
			}
			best, err := m.best(ctx, in)
			if err != nil {
				return fmt.Errorf("%s on %s: %w", m.name, in.name, err)
			}
			counts := "points only"
			if !m.pointsOnly {
				if counts = topologyOf(best.figure).String(); best.wrong == 0 && best.offset < 2 {
					counts += " ✓"
				}
			}
			fmt.Printf("| | %s | %s | %s | %.2f | %.0f |\n", m.name, cmp.Or(best.setting, "default"), counts, best.offset, 1000*best.took.Seconds())
			panels = append(panels, best.panel(m, in))
		}
	}
	fmt.Println("drawing", *picture)
	return plot.Figure{Panels: panels, Columns: len(methods), Width: *width}.Save(ctx, *picture)
}

func (r result) panel(m method, in input) plot.Panel {
	opts := []plot.Option{plot.WithTitle(m.name), plot.WithPointColor(color.Gray{Y: 200}), plot.WithYDown(), plot.WithoutAxes(), plot.WithPointSize(2)}
	if m.pointsOnly {
		return plot.Scatter(in.points, append(opts, plot.WithMarks(plot.Style{Width: 1}, r.figure.Vertices...))...)
	}
	var lines [][][]float64
	for _, e := range r.figure.Edges {
		lines = append(lines, [][]float64{r.figure.Vertices[e[0]], r.figure.Vertices[e[1]]})
	}
	return plot.Scatter(in.points, append(opts, plot.WithLines(plot.Style{}, lines...))...)
}
