// Pictures draws the pictures of docs/pictures.md and the README. From the root
// of the project:
//
//	go run -C view/internal/browser ./pictures
package main

import (
	"bytes"
	"context"
	"errors"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/som"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/view"
	"github.com/skeleton/skeleton/view/internal/browser"
	"github.com/skeleton/skeleton/view/plot"
)

const root = "../../.."

func main() {
	ctx, end, err := browser.Start(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	err = errors.Join(retina(ctx), network(ctx), projection(ctx), faults(ctx), neurons(ctx))
	end()
	if err != nil {
		log.Fatal(err)
	}
}

func retina(ctx context.Context) error {
	in, err := format.Open(ctx, filepath.Join(root, "examples/data/retina.csv"), format.Options{})
	if err != nil {
		return err
	}
	g, err := skeleton.Extract(in.Points)
	if err != nil {
		return err
	}
	return errors.Join(
		draw(ctx, "retina.png", 1, 1000, plot.Skeleton(g, in.Points, plot.WithYDown(), plot.WithoutAxes())),
		photograph(ctx, "viewer.png", g, in.Points, []view.Option{view.WithTitle("Vessels of a retina"), view.WithYDown()},
			browser.Set("color", "Distance from a root"), browser.Click(508, 362), browser.Hover(975, 598)),
	)
}

func network(ctx context.Context) error {
	points := shapes.Random(2, 16, 3, 2).Noisy(5000, 0.015, 1).Points
	g, err := skeleton.Extract(points, skeleton.WithSimplify(0.15))
	if err != nil {
		return err
	}
	return draw(ctx, "diagram.png", 2, 1300, plot.Skeleton(g, points), plot.Diagram(g))
}

func projection(ctx context.Context) error {
	points, err := metric.NewPoints(shapes.Random(3, 9, 0, 2).Noisy(1800, 0.02, 1).Lifted(20, 0.02, 1).Points)
	if err != nil {
		return err
	}
	g, err := skeleton.Extract(points)
	if err != nil {
		return err
	}
	return photograph(ctx, "viewer-projection.png", g, points, []view.Option{view.WithTitle("A generated tree in 20-D")},
		browser.Set("color", "False neighbours and tears"))
}

// faults shows a globe pressed flat.
func faults(ctx context.Context) error {
	directions, err := metric.NewPoints(shapes.Blob(600, 3, 1).Points)
	if err == nil {
		directions, err = directions.WithMetric(metric.Angular)
	}
	if err != nil {
		return err
	}
	flat, err := embed.PCA{}.Embed(ctx, directions)
	if err != nil {
		return err
	}
	return draw(ctx, "faults.png", 2, 1100,
		plot.Shepard(directions, flat.Points, plot.WithTitle("Shepard")),
		plot.CheckViz(directions, flat.Points, plot.WithTitle("CheckViz"), plot.WithoutAxes()),
		plot.Compression(directions, flat.Points, plot.WithTitle("Compression"), plot.WithoutAxes()),
		plot.Proximity(directions, flat.Points, 0, plot.WithTitle("Proximity"), plot.WithoutAxes()))
}

func neurons(ctx context.Context) error {
	points, err := metric.NewPoints(shapes.Theta().Noisy(4000, 0.1, 1).Points)
	if err != nil {
		return err
	}
	m, err := som.SOM{Shape: []int{16, 16}}.Train(ctx, points)
	if err != nil {
		return err
	}
	matches, err := m.Match(ctx, points)
	if err != nil {
		return err
	}
	return draw(ctx, "som.png", 2, 1200,
		plot.UMatrix(m, plot.WithTitle("UMatrix")),
		plot.Connections(m, matches.Connections(), plot.WithTitle("Connections")),
		plot.Similarity(m, plot.WithTitle("Similarity")),
		plot.NeuronDistances(m, 34, plot.WithTitle("NeuronDistances")))
}

func draw(ctx context.Context, name string, columns, width int, panels ...plot.Panel) error {
	var file bytes.Buffer
	if err := (plot.Figure{Panels: panels, Columns: columns, Width: width}).Write(ctx, &file, "png"); err != nil {
		return err
	}
	return save(name, file.Bytes())
}

// photograph saves a screenshot of the viewer after some steps.
func photograph(ctx context.Context, name string, g *skeleton.Graph, points *metric.Points, opts []view.Option, steps ...browser.Step) error {
	dir, err := os.MkdirTemp("", "pictures")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	page := filepath.Join(dir, "page.html")
	if err := view.Save(ctx, page, g, points, opts...); err != nil {
		return err
	}
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(1200, 740, chromedp.EmulateScale(1.25)), browser.Open(page), chromedp.Steps(steps...)); err != nil {
		return err
	}
	shot, err := chromedp.Run(ctx, chromedp.CaptureScreenshot())
	if err != nil {
		return err
	}
	return save(name, shot)
}

// save writes a PNG, packed as tightly as it can be.
func save(name string, file []byte) error {
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&packed, img); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(root, "docs/images", name), packed.Bytes(), 0o666)
}
