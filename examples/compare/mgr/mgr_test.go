package mgr_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"testing"

	"github.com/skeleton/skeleton/examples/compare/mgr"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

func sampled(figure shapes.Figure) *neighbors.Graph {
	points, err := metric.NewPoints(figure.Noisy(3000, 0.004, 1).Points)
	if err != nil {
		log.Fatal(err)
	}
	g, err := neighbors.Radius(context.Background(), points, 0.035)
	if err != nil {
		log.Fatal(err)
	}
	return g
}

func ExampleReconstruct() {
	g, err := mgr.Reconstruct(context.Background(), sampled(shapes.Theta()), 0.08)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(g.Nodes), "nodes,", len(g.Edges), "edges")
	// Output: 2 nodes, 3 edges
}

func TestReconstructKnownGraphs(t *testing.T) {
	for _, c := range []struct {
		figure              shapes.Figure
		nodes, edges, loops int
	}{{shapes.Line(), 2, 1, 0}, {shapes.Ring(), 1, 1, 1}, {shapes.Y(), 4, 3, 0}, {shapes.FigureEight(), 1, 2, 2}, {shapes.Beside(shapes.Ring(), shapes.Line()), 3, 2, 1}} {
		g, err := mgr.Reconstruct(t.Context(), sampled(c.figure), 0.06)
		if err != nil {
			t.Fatal(err)
		}
		loops, length := 0, 0.0
		for _, e := range g.Edges {
			if length += e.Length; e.From == e.To {
				loops++
			}
		}
		if len(g.Nodes) != c.nodes || len(g.Edges) != c.edges || loops != c.loops || math.Abs(length/c.figure.Length()-1) > 0.15 {
			t.Errorf("%d nodes, %d edges, %d self-loops and length %v; want %d, %d, %d and %v", len(g.Nodes), len(g.Edges), loops, length, c.nodes, c.edges, c.loops, c.figure.Length())
		}
	}
}

func TestReconstructRefusesBadInput(t *testing.T) {
	if _, err := mgr.Reconstruct(t.Context(), nil, 1); !errors.Is(err, metric.ErrEmpty) {
		t.Error(err)
	}
	if _, err := mgr.Reconstruct(t.Context(), sampled(shapes.Y()), 0); !errors.Is(err, metric.ErrOption) {
		t.Error(err)
	}
}

func TestExtremeScalesGiveOnlyNodes(t *testing.T) {
	near := sampled(shapes.Beside(shapes.Line(), shapes.Line()))
	for r, nodes := range map[float64]int{math.SmallestNonzeroFloat64: near.Len(), math.MaxFloat64: 2} {
		if g, err := mgr.Reconstruct(t.Context(), near, r); err != nil || len(g.Nodes) != nodes || len(g.Edges) != 0 {
			t.Errorf("at a scale of %v: %v", r, err)
		}
	}
}
