package skeleton

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/persistence"
)

// ErrInvalid is wrapped by the errors of [Graph.Validate], which every method
// that returns an error also runs, but for [Graph.Position] and [Graph.Resimplify].
var ErrInvalid = errors.New("invalid skeleton")

// lengthTolerance is how far, as a fraction, an arc's Length may be from that of
// its Path. It admits files whose lengths were rounded to a few digits.
const lengthTolerance = 1e-3

// Validate returns an error that names the first part of g to break what the
// comments of [Graph] promise. Extraction and edits always give a valid Graph;
// check one that was built or changed by hand. An arc's Radius may be absent.
func (g *Graph) Validate() error {
	if g == nil || len(g.Nodes) == 0 {
		return fmt.Errorf("%w: it has no nodes", ErrInvalid)
	}
	for _, check := range []func() error{g.checkParams, g.checkNodes, g.checkArcs, g.checkTopology, g.checkRows, g.checkDiagram, g.checkCuts} {
		if err := check(); err != nil {
			return fmt.Errorf("%w: %w", ErrInvalid, err)
		}
	}
	return nil
}

func (g *Graph) checkParams() error {
	p := g.Params
	if p.Metric > metric.GreatCircle {
		return fmt.Errorf("params: unknown %v", p.Metric)
	}
	names := []string{"vertices", "k", "radius", "detail", "simplify", "repair", "smoothing", "ridge"}
	for i, x := range []float64{float64(p.Vertices), float64(p.K), p.Radius, p.Detail, p.Simplify, p.Repair, float64(p.Smoothing), p.Ridge} {
		if !(x >= 0) {
			return fmt.Errorf("params: %s is %v; it must be 0 or more", names[i], x)
		}
	}
	return nil
}

func (g *Graph) checkNodes() error {
	for i, node := range g.Nodes {
		if err := g.checkPosition(node.Position); err != nil {
			return fmt.Errorf("node %d: position %w", i, err)
		}
		if err := checkVector(node.Embedded, len(g.Nodes[0].Embedded)); err != nil {
			return fmt.Errorf("node %d: embedded position %w", i, err)
		}
	}
	return nil
}

func (g *Graph) checkArcs() error {
	for i := range g.Arcs {
		if err := g.checkArc(&g.Arcs[i]); err != nil {
			return fmt.Errorf("arc %d: %w", i, err)
		}
	}
	return nil
}

func (g *Graph) checkArc(arc *Arc) error {
	switch {
	case !g.hasEnds(arc):
		return fmt.Errorf("it joins nodes %d and %d, and there are %d", arc.From, arc.To, len(g.Nodes))
	case len(arc.Path) < 2:
		return fmt.Errorf("its path has %d vertices; it must include both ends", len(arc.Path))
	case len(arc.Radius) != 0 && len(arc.Radius) != len(arc.Path):
		return fmt.Errorf("it has %d radii for %d vertices", len(arc.Radius), len(arc.Path))
	case !isSize(arc.Length) || !isSize(arc.Significance):
		return fmt.Errorf("length %v and significance %v must be finite and 0 or more", arc.Length, arc.Significance)
	}
	for i, vertex := range arc.Path {
		if err := g.checkPosition(vertex); err != nil {
			return fmt.Errorf("vertex %d %w", i, err)
		}
		if len(arc.Radius) != 0 && !isSize(arc.Radius[i]) {
			return fmt.Errorf("radius %d is %v; it must be finite and 0 or more", i, arc.Radius[i])
		}
	}
	if !runsBetween(arc.Path, g.Nodes[arc.From].Position, g.Nodes[arc.To].Position) {
		return fmt.Errorf("its path must start at node %d and end at node %d", arc.From, arc.To)
	}
	if err := g.checkEmbeddedPath(arc); err != nil {
		return err
	}
	return g.checkLength(arc)
}

func (g *Graph) checkEmbeddedPath(arc *Arc) error {
	dim := len(g.Nodes[0].Embedded)
	if dim == 0 && len(arc.Embedded) == 0 {
		return nil
	}
	if len(arc.Embedded) != len(arc.Path) {
		return fmt.Errorf("it has %d embedded vertices for %d in its path", len(arc.Embedded), len(arc.Path))
	}
	for i, vertex := range arc.Embedded {
		if err := checkVector(vertex, dim); err != nil {
			return fmt.Errorf("embedded vertex %d %w", i, err)
		}
	}
	if !runsBetween(arc.Embedded, g.Nodes[arc.From].Embedded, g.Nodes[arc.To].Embedded) {
		return fmt.Errorf("its embedded path must start at node %d and end at node %d", arc.From, arc.To)
	}
	return nil
}

func (g *Graph) checkLength(arc *Arc) error {
	if !g.Params.Coordinates {
		return nil
	}
	m := g.Params.Metric
	// Far from the origin, each vertex is only as exact as its coordinates.
	rounding := 1e-14 * float64(len(arc.Path)) * floats.Norm(m.AppendCartesian(nil, arc.Path[0]), 1)
	length := pathLength(m, arc.Path)
	if !(math.Abs(arc.Length-length) <= lengthTolerance*arc.Length+rounding) {
		return fmt.Errorf("its length is %v, but the %v length of its path is %v", arc.Length, m, length)
	}
	return nil
}

func (g *Graph) checkTopology() error {
	degrees := g.Degrees()
	for _, arc := range g.Arcs {
		for _, node := range [2]int{arc.From, arc.To} {
			if degrees[node] == 2 && arc.From != arc.To {
				return fmt.Errorf("node %d has degree 2; join its two arcs into one", node)
			}
		}
	}
	if _, loops := g.Betti(); g.Params.Tree && loops > 0 {
		return fmt.Errorf("params say that it is a tree, but it has %d loops", loops)
	}
	return nil
}

func (g *Graph) checkRows() error {
	for row, place := range g.Phi {
		if place.Arc < -1 || place.Arc >= len(g.Arcs) || !(place.T >= 0 && place.T <= 1) {
			return fmt.Errorf("phi: row %d is at %v along arc %d; T runs from 0 to 1, and arcs from -1 to %d", row, place.T, place.Arc, len(g.Arcs)-1)
		}
	}
	if err := checkRising(g.Outliers, len(g.Phi)); err != nil {
		return fmt.Errorf("outliers: %w", err)
	}
	for _, row := range g.Params.Bases {
		if !g.mayBeRow(row) {
			return fmt.Errorf("params: base %d is not one of the %d rows", row, len(g.Phi))
		}
	}
	return nil
}

func (g *Graph) checkDiagram() error {
	for i, f := range g.Diagram {
		switch {
		case f.Kind > persistence.Loop:
			return fmt.Errorf("feature %d: unknown kind %d", i, f.Kind)
		case !isSize(f.Persistence()):
			return fmt.Errorf("feature %d: heights %v and %v must be finite and rise", i, f.Low, f.High)
		case !g.mayBeRow(int(f.LowVertex)) || !g.mayBeRow(int(f.HighVertex)):
			return fmt.Errorf("feature %d: rows %d and %d must be among the %d in phi", i, f.LowVertex, f.HighVertex, len(g.Phi))
		}
	}
	return nil
}

func (g *Graph) checkCuts() error {
	for i, cut := range g.Cuts {
		if err := g.checkPosition(cut.Position); err != nil {
			return fmt.Errorf("cut %d: position %w", i, err)
		}
		if !isSize(cut.LoopLength) {
			return fmt.Errorf("cut %d: loop length %v must be finite and 0 or more", i, cut.LoopLength)
		}
	}
	return nil
}

// mayBeRow admits any row from 0 if Phi was left out.
func (g *Graph) mayBeRow(row int) bool { return row >= 0 && (row < len(g.Phi) || len(g.Phi) == 0) }

func (g *Graph) hasEnds(arc *Arc) bool {
	return min(arc.From, arc.To) >= 0 && max(arc.From, arc.To) < len(g.Nodes)
}

// checkPosition returns an error that reads as the rest of a sentence about p.
func (g *Graph) checkPosition(p []float64) error {
	return checkCoordinates(p, len(g.Nodes[0].Position), g.pathMetric())
}

func checkCoordinates(p []float64, dim int, m metric.Metric) error {
	if len(p) == 0 {
		return errors.New("has no coordinates")
	}
	if err := checkVector(p, dim); err != nil {
		return err
	}
	switch {
	case m == metric.GreatCircle && (len(p) != 2 || math.Abs(p[0]) > 360 || math.Abs(p[1]) > 90):
		return fmt.Errorf("is %v, which is not a longitude and a latitude in degrees", p)
	case m == metric.Angular && floats.Dot(p, p) == 0:
		return errors.New("is zero and has no direction")
	}
	return nil
}

// farthest bounds coordinates, so that squared distances stay finite.
const farthest = 1e100

func checkVector(v []float64, dim int) error {
	if len(v) != dim {
		return fmt.Errorf("has %d coordinates where node 0 has %d", len(v), dim)
	}
	for _, x := range v {
		if !(math.Abs(x) <= farthest) {
			return fmt.Errorf("has the coordinate %v, which is not within ±%g", x, farthest)
		}
	}
	return nil
}

// checkRising returns an error unless rows rise strictly within [0, n).
func checkRising(rows []int, n int) error {
	for i, row := range rows {
		if row < 0 || row >= n || i > 0 && row <= rows[i-1] {
			return fmt.Errorf("entry %d is row %d; rows must rise, without repeats, from 0 to at most %d", i, row, n-1)
		}
	}
	return nil
}

// isSize reports whether x is 0 or more, and small enough for sums to stay finite.
func isSize(x float64) bool { return x >= 0 && x <= farthest*farthest }

func runsBetween(path [][]float64, from, to []float64) bool {
	return slices.Equal(path[0], from) && slices.Equal(path[len(path)-1], to)
}
