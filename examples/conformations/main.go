// Conformations summarises the states of a molecular simulation: the filaments
// along which separate runs descend, and the basin in which they gather.
//
//	go run ./examples/conformations [STATES]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"slices"
	"time"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/view/plot"
)

var (
	picture = flag.String("o", "conformations.png", "the `picture` to draw: .png, .svg or .pdf")
	width   = flag.Int("width", 0, "its width in `pixels`")
	states  = flag.Int("n", 250_000, "how many `states` to simulate, if there is no file")
)

func main() {
	if flag.Parse(); flag.NArg() > 1 {
		log.Fatal("usage: conformations [flags] [STATES]")
	}
	if err := run(context.Background(), flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, file string) error {
	points, err := load(ctx, file)
	if err != nil {
		return err
	}
	start := time.Now()
	g, err := skeleton.ExtractSpace(ctx, points)
	if err != nil {
		return err
	}
	fmt.Printf("%d states in %d-D, in %.1f s\n", points.Len(), points.Dim(), time.Since(start).Seconds())
	components, loops := g.Betti()
	tips := slices.DeleteFunc(g.Degrees(), func(degree int) bool { return degree != 1 })
	fmt.Printf("components %d, loops %d, tips %d\n", components, loops, len(tips))
	labels, crowded := make([]string, len(g.Phi)), basin(g)
	for _, row := range crowded {
		labels[row] = "basin"
	}
	fmt.Printf("%.0f%% of the states crowd into basins\n", 100*float64(len(crowded))/float64(len(g.Phi)))
	panel := plot.Skeleton(g, points, plot.WithLabels(labels), plot.WithoutAxes())
	fmt.Println("drawing", *picture)
	return plot.Figure{Panels: []plot.Panel{panel}, Width: *width}.Save(ctx, *picture)
}

// load reads a table of states or, without one, simulates some.
func load(ctx context.Context, file string) (*metric.Points, error) {
	if file == "" {
		cloud := simulate(*states)
		if cloud.Err != nil {
			return nil, cloud.Err
		}
		return metric.NewPoints(cloud.Points)
	}
	in, err := format.Open(ctx, file, format.Options{})
	if err != nil {
		return nil, err
	}
	return in.Points, nil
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
