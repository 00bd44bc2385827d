// Creases finds the sharp feature curves of a surface from points sampled on it.
//
//	go run ./examples/creases [-angle DEGREES] [POINTS]
package main

import (
	"context"
	"flag"
	"fmt"
	"image/color"
	"log"
	"math"
	"math/rand/v2"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors/sample"
	"github.com/skeleton/skeleton/view/plot"
)

var (
	picture = flag.String("o", "creases.png", "the `picture` to draw: .png, .svg or .pdf")
	width   = flag.Int("width", 0, "its width in `pixels`")
	angle   = flag.Float64("angle", 30, "the least turn of a crease, in `degrees`")
)

func main() {
	if flag.Parse(); flag.NArg() > 1 {
		log.Fatal("usage: creases [flags] [POINTS]")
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
	rows, err := sample.Creases(ctx, points, *angle)
	if err != nil {
		return err
	}
	if fmt.Printf("%d of %d points are near creases\n", len(rows), points.Len()); len(rows) == 0 {
		return nil
	}
	near := points.Subset(rows)
	g, err := skeleton.ExtractSpace(ctx, near)
	if err != nil {
		return err
	}
	components, loops := g.Betti()
	fmt.Printf("%d curves: components %d, loops %d\n", len(g.Arcs), components, loops)
	var curves [][][]float64
	for _, arc := range g.Arcs {
		curves = append(curves, arc.Path)
	}
	view := plot.WithView(30, 30)
	panels := []plot.Panel{
		plot.Scatter(points, plot.WithPointColor(color.Gray{Y: 200}), plot.WithLines(plot.Style{}, curves...), plot.WithTitle("surface"), view, plot.WithoutAxes()),
		plot.Skeleton(g, near, plot.WithTitle("points near creases"), view, plot.WithoutAxes()),
	}
	fmt.Println("drawing", *picture)
	return plot.Figure{Panels: panels, Columns: 2, Width: *width}.Save(ctx, *picture)
}

// load reads the points of a surface or, without a file, samples a machined part.
func load(ctx context.Context, file string) (*metric.Points, error) {
	if file == "" {
		return metric.NewPoints(part(60_000))
	}
	in, err := format.Open(ctx, file, format.Options{})
	if err != nil {
		return nil, err
	}
	return in.Points, nil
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
