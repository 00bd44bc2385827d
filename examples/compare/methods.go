package main

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/embed/principal"
	"github.com/skeleton/skeleton/examples/compare/mgr"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// A method draws a figure through points, at a scale in their units.
type method struct {
	name, parameter string
	// The scales tried run from least to most widths.
	least, most        float64
	planar, pointsOnly bool
	draw               func(ctx context.Context, points *metric.Points, scale float64) (shapes.Figure, error)
}

var methods = []method{
	{name: "skeleton", draw: extract},
	{name: "PGA", parameter: "cell", least: 0.4, most: 5, planar: true, draw: principalGraph},
	{name: "LDPC", parameter: "bandwidth", least: 0.6, most: 5, pointsOnly: true, draw: ridges},
	{name: "MGR", parameter: "r", least: 3, most: 24, draw: metricGraph},
}

func extract(ctx context.Context, points *metric.Points, _ float64) (f shapes.Figure, err error) {
	g, err := skeleton.ExtractSpace(ctx, points)
	if err != nil {
		return f, err
	}
	for _, node := range g.Nodes {
		f.Vertices = append(f.Vertices, node.Position)
	}
	for _, arc := range g.Arcs {
		addPath(&f, arc.From, arc.To, arc.Path[1:len(arc.Path)-1])
	}
	return f, nil
}

// addPath joins two vertices of f by way of some new ones.
func addPath(f *shapes.Figure, from, to int, via [][]float64) {
	for _, vertex := range via {
		f.Vertices, f.Edges = append(f.Vertices, vertex), append(f.Edges, [2]int32{int32(from), int32(len(f.Vertices))})
		from = len(f.Vertices) - 1
	}
	f.Edges = append(f.Edges, [2]int32{int32(from), int32(to)})
}

func principalGraph(ctx context.Context, points *metric.Points, cell float64) (shapes.Figure, error) {
	g, err := principal.KeglGraph{Cell: cell}.Fit(ctx, points)
	if err != nil {
		return shapes.Figure{}, err
	}
	return shapes.Figure{Vertices: g.Vertices, Edges: g.Edges}, nil
}

func ridges(ctx context.Context, points *metric.Points, bandwidth float64) (shapes.Figure, error) {
	crests, err := principal.Ridge{Bandwidth: bandwidth}.Fit(ctx, points)
	if err != nil {
		return shapes.Figure{}, err
	}
	return shapes.Figure{Vertices: rowsOf(crests.Points)}, nil
}

// metricGraph runs MGR on the graph of 12 nearest neighbours. MGR gives no
// drawing, so each node is put at the mean of its rows, and each edge runs
// through the means of stretches about r long.
func metricGraph(ctx context.Context, points *metric.Points, r float64) (f shapes.Figure, err error) {
	near, err := neighbors.KNN(ctx, points, 12)
	if err != nil {
		return f, err
	}
	g, err := mgr.Reconstruct(ctx, near, r)
	if err != nil {
		return f, err
	}
	mean := func(rows []int32) []float64 {
		sum := make([]float64, points.Dim())
		for _, row := range rows {
			floats.AddScaled(sum, 1/float64(len(rows)), points.Row(int(row)))
		}
		return sum
	}
	for _, rows := range g.Nodes {
		f.Vertices = append(f.Vertices, mean(rows))
	}
	for _, e := range g.Edges {
		var via [][]float64
		for rows := range slices.Chunk(e.Rows, 1+len(e.Rows)/max(1, int(e.Length/r)-3)) {
			via = append(via, mean(rows))
		}
		addPath(&f, e.From, e.To, via)
	}
	return f, nil
}
