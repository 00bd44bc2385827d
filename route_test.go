package skeleton

import (
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/path"

	"github.com/skeleton/skeleton/metric"
)

func TestDistancesAndRoutesMatchGonum(t *testing.T) {
	forTangles(t, 400, func(g *Graph) {
		root := g.Phi[len(g.Phi)/3]
		distances, err := g.DistancesFrom(root)
		if (err != nil) != (root.Arc < 0) {
			t.Fatalf("from %v: error %v", root, err)
		} else if err != nil {
			return
		}
		all := path.DijkstraAllPaths(g.Gonum())
		for row := 0; row < len(g.Phi)-1; row += 5 {
			p, want := g.Phi[row], math.Inf(1)
			a, b := g.Arcs[root.Arc], g.Arcs[p.Arc]
			if p.Arc == root.Arc {
				want = math.Abs(p.T-root.T) * a.Length
			}
			for i, from := range []int{a.From, a.To} {
				for j, to := range []int{b.From, b.To} {
					want = min(want, math.Abs(root.T-float64(i))*a.Length+all.Weight(int64(from), int64(to))+math.Abs(p.T-float64(j))*b.Length)
				}
			}
			if !about(distances[row], want) {
				t.Errorf("row %d is %v away, want %v", row, distances[row], want)
			}
			route, err := g.Route(root, p)
			if errors.Is(err, ErrUnreachable) != math.IsInf(want, 1) {
				t.Errorf("row %d is %v away, and its route gave %v", row, want, err)
			} else if err == nil {
				checkRoute(t, g, route, row, distances)
			}
		}
	})
}

func checkRoute(t *testing.T, g *Graph, route Route, row int, distances []float64) {
	legs := 0.0
	for _, leg := range route.Legs {
		legs += math.Abs(leg.To-leg.From) * g.Arcs[leg.Arc].Length
	}
	drawn := pathLength(g.pathMetric(), route.Path)
	if want := distances[row]; !about(route.Length, want) || !about(legs, want) || g.Params.Coordinates && math.Abs(drawn-want) > 1e-6 {
		t.Errorf("route to row %d: length %v, legs %v, path %v; want %v", row, route.Length, legs, drawn, want)
	}
	if end, _ := g.Position(g.Phi[row]); !slices.Equal(end, route.Path[len(route.Path)-1]) || !slices.Contains(route.Rows, row) {
		t.Errorf("the route does not end at row %d", row)
	}
	for i := 1; i < len(route.Rows); i++ {
		if a, b := distances[route.Rows[i-1]], distances[route.Rows[i]]; a > b && !about(a, b) {
			t.Errorf("the route passes a row %v away before one %v away", a, b)
		}
	}
}

func TestDetoursMatchGonum(t *testing.T) {
	forTangles(t, 400, func(g *Graph) {
		detours := (&draft{Graph: g}).detourFinder()
		for i, arc := range g.Arcs {
			without := g.Gonum()
			without.RemoveLine(int64(arc.From), int64(arc.To), int64(i))
			want := path.DijkstraAllPaths(without).Weight(int64(arc.From), int64(arc.To))
			darts, length := detours.find(i, math.Inf(1))
			if !about(length, want) {
				t.Errorf("the way round arc %d is %v long, want %v", i, length, want)
			}
			if _, within := detours.find(i, 3); math.IsInf(within, 1) != (length > 3) {
				t.Errorf("the way round arc %d is %v long, and %v within a limit of 3", i, length, within)
			}
			at, walked := arc.From, 0.0
			for _, d := range darts {
				if g.tail(d) != at || d.arc() == i {
					t.Errorf("%v is no way round arc %d", darts, i)
				}
				at, walked = g.head(d), walked+g.Arcs[d.arc()].Length
			}
			if !math.IsInf(want, 1) && (at != arc.To || !about(walked, want)) {
				t.Errorf("the way round arc %d ends at node %d after %v, want %d after %v", i, at, walked, arc.To, want)
			}
		}
	})
}

func TestPositionsOfRowsAndNodes(t *testing.T) {
	forTangles(t, 200, func(g *Graph) {
		places := append(g.NodePlaces(), g.Phi...)
		positions, err := g.Positions(places)
		if err != nil {
			t.Fatal(err)
		}
		for i, p := range places {
			want, _ := g.Position(p)
			if i < len(g.Nodes) && g.Degrees()[i] > 0 {
				want = g.Nodes[i].Position
			}
			if !slices.Equal(positions[i], want) {
				t.Errorf("%v is at %v, want %v", p, positions[i], want)
			}
		}
	})
	if _, err := theta().Positions([]Place{{0, 0}, {3, 0}}); !errors.Is(err, metric.ErrRange) {
		t.Errorf("a place on a missing arc gave %v", err)
	}
}
