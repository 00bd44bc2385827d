package skeleton

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/skeleton/skeleton/metric"
)

// callEverything returns the error of each method that has one.
func callEverything(t *testing.T, g *Graph) []error {
	g.Betti()
	g.Degrees()
	g.Components()
	g.ArcPoints()
	g.Gonum()
	g.NodePlaces()
	_, _ = g.Position(Place{})
	second := func(_ any, err error) error { return err }
	return []error{
		g.Validate(), second(g.Measure()), second(g.Loops(t.Context())), second(g.DistancesFrom(Place{})), second(g.Route(Place{}, Place{})),
		second(g.Projector(t.Context())), second(g.Tree(t.Context())), second(g.KeepLoops(t.Context(), 1)), second(g.Prune(1)), second(g.InsertRows(nil)),
		second(g.Positions(nil)), second(g.DropComponents(func(Component) bool { return false })),
	}
}

func TestBrokenGraphsAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(g *Graph){
		"no nodes":                   func(g *Graph) { *g = Graph{} },
		"unknown Metric(9)":          func(g *Graph) { g.Params.Metric = 9 },
		"simplify is NaN":            func(g *Graph) { g.Params.Simplify = math.NaN() },
		"node 1: position has 1":     func(g *Graph) { g.Nodes[1].Position = []float64{1} },
		"node 0: position has no":    func(g *Graph) { g.Nodes[0].Position = nil },
		"node 1: embedded":           func(g *Graph) { g.Nodes[1].Embedded = []float64{1} },
		"no direction":               func(g *Graph) { g.Params.Metric = metric.Angular },
		"not a longitude":            func(g *Graph) { g.Params.Metric, g.Nodes[1].Position[1] = metric.GreatCircle, 91 },
		"arc 0: it joins":            func(g *Graph) { g.Arcs[0].To = 2 },
		"arc 0: its path has 0":      func(g *Graph) { g.Arcs[0].Path = nil },
		"arc 1: vertex 1":            func(g *Graph) { g.Arcs[1].Path[1][0] = math.Inf(1) },
		"arc 1: its path must start": func(g *Graph) { g.Arcs[1].From = 1 },
		"1 radii":                    func(g *Graph) { g.Arcs[0].Radius = []float64{1} },
		"radius 1 is -1":             func(g *Graph) { g.Arcs[0].Radius = []float64{1, -1} },
		"1 embedded vertices":        func(g *Graph) { g.Arcs[0].Embedded = [][]float64{{1}} },
		"its length is 11":           func(g *Graph) { g.Arcs[0].Length = 11 },
		"significance +Inf":          func(g *Graph) { g.Arcs[0].Significance = math.Inf(1) },
		"node 0 has degree 2":        func(g *Graph) { g.Arcs = g.Arcs[:2] },
		"has 2 loops":                func(g *Graph) { g.Params.Tree = true },
		"along arc 3":                func(g *Graph) { g.Phi[1].Arc = 3 },
		"row 1 is at NaN":            func(g *Graph) { g.Phi[1].T = math.NaN() },
		"outliers: entry 1":          func(g *Graph) { g.Outliers = []int{1, 0} },
		"base 2":                     func(g *Graph) { g.Params.Bases = []int{2} },
		"unknown kind":               func(g *Graph) { g.Diagram[0].Kind = 9 },
		"heights 1 and 0":            func(g *Graph) { g.Diagram[0].Low = 1 },
		"rows 0 and 2":               func(g *Graph) { g.Diagram[0].HighVertex = 2 },
		"cut 0: position":            func(g *Graph) { g.Cuts = []Cut{{}} },
		"cut 0: loop length":         func(g *Graph) { g.Cuts = []Cut{{[]float64{0, 0}, -1}} },
	} {
		g := theta()
		g.Phi, g.Diagram = make([]Place, 2), make([]Feature, 1)
		spoil(succeed(t)(g, nil))
		for i, err := range callEverything(t, g) {
			if !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), want) {
				t.Errorf("method %d gave %v, want an error about %q", i, err, want)
			}
		}
	}
	for i, err := range callEverything(t, nil) {
		if !errors.Is(err, ErrInvalid) {
			t.Errorf("method %d of a nil graph gave %v", i, err)
		}
	}
	if _, err := new(Projector).Project(nil); !errors.Is(err, ErrInvalid) {
		t.Errorf("a zero Projector gave %v", err)
	}
}
