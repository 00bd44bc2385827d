// Creases finds the sharp feature curves of a surface from points sampled on it.
//
//	go run ./examples/creases [-angle DEGREES] [POINTS]
package main

import (
	"context"
	"flag"
	"math"
	"math/rand/v2"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/examples/internal/demo"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/neighbors/sample"
	"github.com/skeleton/skeleton/view/plot"
)

var angle = flag.Float64("angle", 30, "the least turn of a crease, in `degrees`")

func main() { demo.Main("creases", "[POINTS]", 1, run) }

func run(ctx context.Context, job demo.Job) error {
	in, err := job.Input(ctx, format.Options{}, func() (*format.Input, error) { return demo.Points(part(60_000)) })
	if err != nil {
		return err
	}
	rows, err := sample.Creases(ctx, in.Points, *angle)
	if err != nil {
		return err
	}
	if job.Printf("%d of %d points are near creases", len(rows), in.Points.Len()); len(rows) == 0 {
		return nil
	}
	near := in.Points.Subset(rows)
	g, err := skeleton.ExtractSpace(ctx, near)
	if err != nil {
		return err
	}
	job.Printf("%d curves: %v", len(g.Arcs), demo.TopologyOf(g))
	view := plot.WithView(30, 30)
	return job.Draw(ctx, 0,
		plot.Scatter(in.Points, plot.WithPointColor(demo.Grey), plot.WithLines(plot.Style{}, demo.Paths(g)...), plot.WithTitle("surface"), view, plot.WithoutAxes()),
		plot.Skeleton(g, near, plot.WithTitle("points near creases"), view, plot.WithoutAxes()))
}

// part samples a block of 3 by 2 by 1, with a round boss on top.
func part(n int) (points [][]float64) {
	const radius, height = 0.6, 0.7
	const block, wall = 22, 2 * math.Pi * radius * height // areas
	random := rand.New(rand.NewPCG(1, 1))
	for range n {
		p := []float64{3*random.Float64() - 1.5, 2*random.Float64() - 1, random.Float64() - 0.5}
		switch area := (block + wall) * random.Float64(); {
		case area < 4:
			p[0] = math.Copysign(1.5, p[0])
		case area < 10:
			p[1] = math.Copysign(1, p[1])
		case area < block:
			if p[2] = math.Copysign(0.5, p[2]); p[2] > 0 && math.Hypot(p[0], p[1]) < radius {
				p[2] += height
			}
		default:
			sin, cos := math.Sincos(2 * math.Pi * random.Float64())
			p = []float64{radius * cos, radius * sin, 0.5 + height*random.Float64()}
		}
		points = append(points, p)
	}
	return points
}
