package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/metric"
)

// An input is points, and the graph that they should give.
type input struct {
	name, truthName string
	points          *metric.Points
	truth           shapes.Figure
	// width is the median distance of the points from the truth. Errors and
	// settings are in this unit.
	width float64
}

func newInput(name string, cloud shapes.Cloud) (input, error) {
	points, err := metric.NewPoints(cloud.Points)
	distances := slices.Sorted(slices.Values(cloud.Distances(cloud.Points)))
	width := max(stat.Quantile(0.5, stat.Empirical, distances, nil), cloud.Length()/float64(len(cloud.Points))/2)
	return input{name, "truth", points, cloud.Figure, width}, err
}

func load(ctx context.Context, file string) (inputs []input, err error) {
	if file != "" {
		in, err := read(ctx, file)
		return []input{in}, err
	}
	for _, c := range []struct {
		name  string
		cloud shapes.Cloud
	}{
		{"glyph", shapes.Glyph().Pixels(160, 4.5)},
		{"noisy graph", shapes.Random(2, 14, 3, 1).Noisy(4000, 0.015, 1)},
		{"thin graph", shapes.Random(2, 10, 2, 5).Noisy(5000, 0.002, 5)},
		{"clutter", shapes.Theta().Noisy(3000, 0.03, 2).WithBackground(300, 2)},
		{"tapering tree", shapes.TaperingTree(3, 3).Noisy(5000, 0.025, 3)},
		{"bent eight", shapes.FigureEight().Noisy(3000, 0.02, 4).Lifted(20, 0.06, 4)},
	} {
		in, err := newInput(c.name, c.cloud)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, in)
	}
	return inputs, nil
}

func read(ctx context.Context, path string) (input, error) {
	file, err := format.Open(ctx, path, format.Options{})
	if err != nil {
		return input{}, err
	}
	points := file.Points.Cartesian()
	cloud, truthName := shapes.Cloud{Points: rowsOf(points)}, "truth"
	if *truthFile == "" {
		truthName = "reference"
		cloud.Figure, err = extract(ctx, points, 0)
	} else {
		cloud.Figure, err = readTruth(*truthFile, points.Dim())
	}
	if err != nil {
		return input{}, err
	}
	if !(cloud.Length() > 0) {
		return input{}, fmt.Errorf("the %s has no length to compare with", truthName)
	}
	in, err := newInput(filepath.Base(path), cloud)
	in.truthName = truthName
	return in, err
}

func readTruth(path string, dim int) (f shapes.Figure, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return f, err
	}
	if err := json.Unmarshal(text, &f); err != nil {
		return f, fmt.Errorf("%s: %w", path, err)
	}
	if err := f.Validate(); err != nil {
		return f, fmt.Errorf("%s: %w", path, err)
	}
	if len(f.Vertices) > 0 && len(f.Vertices[0]) != dim {
		return f, fmt.Errorf("%s: each vertex needs %d coordinates, as the points have", path, dim)
	}
	return f, nil
}

func rowsOf(points *metric.Points) [][]float64 {
	return slices.Collect(slices.Chunk(points.Flat(), points.Dim()))
}
