// Trajectories aligns several trajectories that have no time stamps. Their points
// are pooled, and the skeleton shows where they run together and where they part.
//
//	go run ./examples/trajectories [FILE...]
//
// Each file is one trajectory, with its rows in any order.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/view/plot"
)

var (
	picture = flag.String("o", "trajectories.png", "the `picture` to draw: .png, .svg or .pdf")
	width   = flag.Int("width", 0, "its width in `pixels`")
)

func main() {
	flag.Parse()
	if err := run(context.Background(), flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, files []string) error {
	tracks, names, err := load(ctx, files)
	if err != nil {
		return err
	}
	var points [][]float64
	var trajectory []int
	var labels []string
	for t, track := range tracks {
		for _, point := range track {
			points, trajectory, labels = append(points, point), append(trajectory, t), append(labels, names[t])
		}
	}
	g, err := skeleton.Extract(points)
	if err != nil {
		return err
	}
	components, loops := g.Betti()
	fmt.Printf("%d trajectories, %d points in %d-D: components %d, loops %d\n", len(names), len(points), len(points[0]), components, loops)
	users := make([]string, len(points))
	for arc, rows := range g.ArcPoints() {
		var along []string
		for _, t := range followers(g, rows, trajectory, len(names)) {
			along = append(along, names[t])
		}
		kind := "divergent"
		if len(along) == len(names) {
			kind = "shared"
		}
		fmt.Printf("arc %d, length %.3g: %s (%s)\n", arc, g.Arcs[arc].Length, kind, strings.Join(along, ", "))
		for _, row := range rows {
			users[row] = fmt.Sprintf("%d of %d", len(along), len(names))
		}
	}
	panels := []plot.Panel{
		plot.Scatter(points, plot.WithLabels(labels), plot.WithTitle("trajectories"), plot.WithoutAxes()),
		plot.Skeleton(g, points, plot.WithLabels(users), plot.WithTitle("how many run along each arc"), plot.WithoutAxes()),
	}
	fmt.Println("drawing", *picture)
	return plot.Figure{Panels: panels, Columns: 2, Width: *width}.Save(ctx, *picture)
}

// followers returns the trajectories that run along an arc, and do not only touch
// it: those whose rows there span over a third of it. The rows are in order.
func followers(g *skeleton.Graph, rows []int, trajectory []int, count int) (along []int) {
	places := make([][]float64, count)
	for _, row := range rows {
		places[trajectory[row]] = append(places[trajectory[row]], g.Phi[row].T)
	}
	for t, at := range places {
		covered := 0.0
		for i := 1; i < len(at); i++ {
			if step := at[i] - at[i-1]; step < 0.5 { // not from one end to the other
				covered += step
			}
		}
		if covered > 1.0/3 {
			along = append(along, t)
		}
	}
	return along
}

// load returns the points and the name of each file or, without any, makes some up.
func load(ctx context.Context, files []string) (tracks [][][]float64, names []string, err error) {
	if len(files) == 0 {
		return utterances(300), []string{"A", "B", "C", "D"}, nil
	}
	for _, file := range files {
		in, err := format.Open(ctx, file, format.Options{})
		if err != nil {
			return nil, nil, err
		}
		points := in.Points.Cartesian() // longitude and latitude become 3-D
		name := filepath.Base(file)
		if slices.Contains(names, name) {
			name = file
		}
		tracks, names = append(tracks, slices.Collect(slices.Chunk(points.Flat(), points.Dim()))), append(names, name)
	}
	return tracks, names, nil
}

// utterances returns four curves in 13-D with n points each. The last two take a
// detour together, and the last ends on its own.
func utterances(n int) [][][]float64 {
	var all shapes.Cloud
	for i := range 4 {
		var curve shapes.Figure
		for step := range int32(61) {
			t := float64(step) / 60
			y := 0.3 * math.Sin(5*t)
			if i >= 2 && t > 0.2 && t < 0.55 {
				y += 0.7 * math.Sin((t-0.2)/0.35*math.Pi)
			}
			if i == 3 {
				y += 3.5 * max(0, t-0.75)
			}
			curve.Vertices, curve.Edges = append(curve.Vertices, []float64{4 * t, y}), append(curve.Edges, [2]int32{max(0, step-1), step})
		}
		all.Figure, all.Points = curve, append(all.Points, curve.Noisy(n, 0.02, uint64(i)).Points...)
	}
	return slices.Collect(slices.Chunk(all.Lifted(13, 0.05, 1).Points, n))
}
