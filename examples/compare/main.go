// Compare runs the default extraction beside three rivals: Kégl's principal graph
// (PGA), subspace-constrained mean shift (LDPC) and metric graph reconstruction
// (MGR). It prints a table in Markdown.
//
//	go run ./examples/compare [-truth GRAPH.json] [POINTS]
//
// Each rival is run at eight settings, and shown at the one whose topology, and
// then whose error, is nearest the truth. The truth for a file is JSON, with
// "vertices" as coordinates and "edges" as pairs of their numbers. Without it,
// the default skeleton stands in, so that the rivals are shown at their most alike.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"

	"github.com/skeleton/skeleton/examples/internal/demo"
	"github.com/skeleton/skeleton/view/plot"
)

var truthFile = flag.String("truth", "", "the `file` with the true graph")

func main() { demo.Main("compare", "[POINTS]", 1, run) }

func run(ctx context.Context, job demo.Job) error {
	inputs, err := load(ctx, job.Files)
	if err != nil {
		return err
	}
	job.Printf("| Input | Method | Setting | Components, loops, tips | Error | Time (ms) |\n|---|---|---|---|--:|--:|")
	var panels []plot.Panel
	for _, in := range inputs {
		job.Printf("| **%s** | %s | %d points in %d-D | %s | | |", in.name, in.truthName, in.points.Len(), in.points.Dim(), counts(topologyOf(in.truth)))
		for _, m := range methods {
			if m.planar && in.points.Dim() != 2 {
				job.Printf("| | %s | 2-D only | | | |", m.name)
				panels = append(panels, plot.Panel{})
				continue
			}
			best, err := m.best(ctx, in)
			if err != nil {
				return fmt.Errorf("%s on %s: %w", m.name, in.name, err)
			}
			topology := "points only"
			if !m.pointsOnly {
				if topology = counts(topologyOf(best.figure)); best.wrong == 0 && best.offset < 2 {
					topology += " ✓"
				}
			}
			job.Printf("| | %s | %s | %s | %.2f | %.0f |", m.name, cmp.Or(best.setting, "default"), topology, best.offset, 1000*best.took.Seconds())
			panels = append(panels, best.panel(m, in))
		}
	}
	return job.Draw(ctx, len(methods), panels...)
}

func counts(t demo.Topology) string { return fmt.Sprintf("%d, %d, %d", t.Components, t.Loops, t.Tips) }

func (r result) panel(m method, in input) plot.Panel {
	opts := []plot.Option{plot.WithTitle(m.name), plot.WithPointColor(demo.Grey), plot.WithYDown(), plot.WithoutAxes(), plot.WithPointSize(2)}
	if m.pointsOnly {
		return plot.Scatter(in.points, append(opts, plot.WithMarks(plot.Style{Width: 1}, r.figure.Vertices...))...)
	}
	var lines [][][]float64
	for _, e := range r.figure.Edges {
		lines = append(lines, [][]float64{r.figure.Vertices[e[0]], r.figure.Vertices[e[1]]})
	}
	return plot.Scatter(in.points, append(opts, plot.WithLines(plot.Style{}, lines...))...)
}
