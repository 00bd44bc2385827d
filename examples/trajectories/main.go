// Trajectories aligns several trajectories that have no time stamps. Their points
// are pooled, and the skeleton shows where they run together and where they part.
//
//	go run ./examples/trajectories [FILE...]
//
// Each file is one trajectory, with its rows in any order.
package main

import (
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/examples/internal/demo"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/view/plot"
)

func main() { demo.Main("trajectories", "[FILE...]", math.MaxInt, run) }

func run(ctx context.Context, job demo.Job) error {
	points, labels, err := pool(ctx, job.Files)
	if err != nil {
		return err
	}
	g, err := skeleton.Extract(points)
	if err != nil {
		return err
	}
	trajectory, names := demo.Number(labels)
	job.Printf("%d trajectories, %d points in %d-D: %v", len(names), len(points), len(points[0]), demo.TopologyOf(g))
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
		job.Printf("arc %d, length %.3g: %s (%s)", arc, g.Arcs[arc].Length, kind, strings.Join(along, ", "))
		for _, row := range rows {
			users[row] = fmt.Sprintf("%d of %d", len(along), len(names))
		}
	}
	return job.Draw(ctx, 0,
		plot.Scatter(points, plot.WithLabels(labels), plot.WithTitle("trajectories"), plot.WithoutAxes()),
		plot.Skeleton(g, points, plot.WithLabels(users), plot.WithTitle("how many run along each arc"), plot.WithoutAxes()))
}

// followers returns the trajectories that run along an arc, and do not only touch
// it: those whose rows there span over a third of it. The rows are in order.
func followers(g *skeleton.Graph, rows []int, trajectory []int32, count int) (along []int) {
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

// pool returns the points of all files, and the name of each one's trajectory.
func pool(ctx context.Context, files []string) (points [][]float64, labels []string, err error) {
	if len(files) == 0 {
		points, labels = utterances(300)
	}
	for _, file := range files {
		in, err := format.Open(ctx, file, format.Options{})
		if err != nil {
			return nil, nil, err
		}
		points = slices.AppendSeq(points, slices.Chunk(in.Points.Flat(), in.Points.Dim()))
		name := filepath.Base(file)
		if slices.Contains(labels, name) {
			name = file
		}
		labels = append(labels, slices.Repeat([]string{name}, in.Points.Len())...)
	}
	return points, labels, nil
}

// utterances returns four curves in 13-D with n points each. C and D take a
// detour together, and D ends on its own.
func utterances(n int) (points [][]float64, labels []string) {
	var all shapes.Cloud
	for i, name := range []string{"A", "B", "C", "D"} {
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
		labels = append(labels, slices.Repeat([]string{name}, n)...)
	}
	return all.Lifted(13, 0.05, 1).Points, labels
}
