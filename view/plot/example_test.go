package plot_test

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/view/plot"
)

// A skeleton over its points, beside its persistence diagram.
func Example() {
	points := shapes.Theta().Noisy(2000, 0.03, 1).Points
	g, err := skeleton.Extract(points)
	if err != nil {
		log.Fatal(err)
	}
	dir, err := os.MkdirTemp("", "plot")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	err = plot.Save(context.Background(), filepath.Join(dir, "theta.svg"),
		plot.Skeleton(g, points, plot.WithTitle("Skeleton")),
		plot.Diagram(g, plot.WithTitle("What was kept")),
	)
	fmt.Println(err)
	// Output: <nil>
}

// An embedding, and three views of its faults.
func ExampleFigure() {
	ctx := context.Background()
	cloud := shapes.Y().Noisy(300, 0.05, 1).Lifted(10, 0.05, 1)
	input, err := metric.NewPoints(cloud.Points)
	if err != nil {
		log.Fatal(err)
	}
	pca, err := embed.PCA{}.Embed(ctx, input)
	if err != nil {
		log.Fatal(err)
	}
	figure := plot.Figure{Columns: 2, Width: 1200, Panels: []plot.Panel{
		plot.Scatter(pca.Points, plot.WithLabels(cloud.Arc)),
		plot.Shepard(input, pca.Points),
		plot.CheckViz(input, pca.Points),
		plot.Proximity(input, pca.Points, 0),
	}}
	var file bytes.Buffer
	if err := figure.Write(ctx, &file, "png"); err != nil {
		log.Fatal(err)
	}
	size, err := png.DecodeConfig(&file)
	fmt.Println(size.Width, err)
	// Output: 1200 <nil>
}
