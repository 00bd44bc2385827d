// Conformations summarises the states of a molecular simulation: the filaments
// along which separate runs descend, and the basin in which they gather.
//
//	go run ./examples/conformations [STATES]
package main

import (
	"context"
	"flag"
	"math"
	"slices"
	"time"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/examples/internal/demo"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/view/plot"
)

var states = flag.Int("n", 250_000, "how many `states` to simulate, if there is no file")

func main() { demo.Main("conformations", "[STATES]", 1, run) }

func run(ctx context.Context, job demo.Job) error {
	in, err := job.Input(ctx, format.Options{}, func() (*format.Input, error) { return demo.Points(simulate(*states)) })
	if err != nil {
		return err
	}
	start := time.Now()
	g, err := skeleton.ExtractSpace(ctx, in.Points)
	if err != nil {
		return err
	}
	job.Printf("%d states in %d-D, in %.1f s: %v", in.Points.Len(), in.Points.Dim(), time.Since(start).Seconds(), demo.TopologyOf(g))
	labels, crowded := make([]string, len(g.Phi)), basin(g)
	for _, row := range crowded {
		labels[row] = "basin"
	}
	job.Printf("%.0f%% of the states crowd into basins", 100*float64(len(crowded))/float64(len(g.Phi)))
	return job.Draw(ctx, 0, plot.Skeleton(g, in.Points, plot.WithLabels(labels), plot.WithoutAxes()))
}

// basin cuts the skeleton into about 300 stretches, and returns the rows on those
// that are over four times as crowded as a filament, taken at the lower tercile.
func basin(g *skeleton.Graph) (crowded []int) {
	total := 0.0
	for _, arc := range g.Arcs {
		total += arc.Length
	}
	var stretches [][]int
	var densities []float64
	for arc, rows := range g.ArcPoints() {
		cut := make([][]int, max(1, int(math.Round(300*g.Arcs[arc].Length/total))))
		for _, row := range rows {
			i := min(len(cut)-1, int(g.Phi[row].T*float64(len(cut))))
			cut[i] = append(cut[i], row)
		}
		for _, stretch := range cut {
			stretches, densities = append(stretches, stretch), append(densities, float64(len(stretch)*len(cut))/g.Arcs[arc].Length)
		}
	}
	sorted := slices.Sorted(slices.Values(densities))
	for i, stretch := range stretches {
		if densities[i] > 4*sorted[len(sorted)/3] {
			crowded = append(crowded, stretch...)
		}
	}
	return crowded
}
