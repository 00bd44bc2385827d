package skeleton

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/skeleton/skeleton/metric"
)

// ErrUnreachable is returned for a route between different components.
var ErrUnreachable = errors.New("no route along the skeleton")

// NodePlace returns the place of a node, at the end of one of its arcs. It has
// arc -1 if there is no such arc.
func (g *Graph) NodePlace(node int) Place {
	g = g.orEmpty()
	for d := range forwards(len(g.Arcs)) {
		if g.tail(d) == node {
			return d.start()
		}
	}
	return nowhere
}

// Position returns the coordinates of a place.
func (g *Graph) Position(p Place) ([]float64, error) {
	if err := g.checkPlace(p); err != nil {
		return nil, err
	}
	// Only one arc is checked, so the cost does not grow with the graph.
	if err := g.checkArc(&g.Arcs[p.Arc]); err != nil {
		return nil, fmt.Errorf("%w: arc %d: %w", ErrInvalid, p.Arc, err)
	}
	return g.ruler(p.Arc).position(p.T), nil
}

// DistancesFrom returns, for each input row, the distance along the skeleton
// from root to its place: its pseudotime. It is +Inf for a row in another
// component or on no arc. The root may be the place of a row or of a node.
func (g *Graph) DistancesFrom(root Place) ([]float64, error) {
	w, err := g.walkFrom(root)
	if err != nil {
		return nil, err
	}
	distances := make([]float64, len(g.Phi))
	for row, p := range g.Phi {
		distances[row] = math.Inf(1)
		if p.Arc >= 0 {
			distances[row], _ = w.arrive(root, p)
		}
	}
	return distances, nil
}

// A Route is a shortest way along a skeleton between two places.
type Route struct {
	Length float64
	// Legs are the stretches of arcs that it follows, in order.
	Legs []Leg
	// Path is its polyline, both ends included.
	Path [][]float64
	// Rows are the input rows placed on its legs, in the order that it passes them.
	Rows []int
}

// A Leg runs along an arc from T = From to To, which may be the smaller.
type Leg struct {
	Arc      int
	From, To float64
}

// Route returns the shortest way between two places, or [ErrUnreachable].
func (g *Graph) Route(from, to Place) (Route, error) {
	w, err := g.walkFrom(from)
	if err == nil {
		err = g.checkPlace(to)
	}
	if err != nil {
		return Route{}, err
	}
	length, entry := w.arrive(from, to)
	if math.IsInf(length, 1) {
		return Route{}, fmt.Errorf("%w: arcs %d and %d are in different components; WithRepair joins those that nearly touch", ErrUnreachable, from.Arc, to.Arc)
	}
	route := Route{Length: length, Legs: w.legs(from, to, entry)}
	for _, leg := range route.Legs {
		part := g.ruler(leg.Arc).stretch(min(leg.From, leg.To), max(leg.From, leg.To))
		route.Path = appendLink(route.Path, part.Path, leg.From > leg.To)
	}
	route.Rows = g.rowsAlong(route.Legs)
	return route, nil
}

func (g *Graph) rowsAlong(legs []Leg) (rows []int) {
	used := make([]bool, len(g.Arcs))
	for _, leg := range legs {
		used[leg.Arc] = true
	}
	stops := g.stops(func(row int) bool { return used[g.Phi[row].Arc] })
	for _, leg := range legs {
		first := len(rows)
		for _, s := range stops[leg.Arc] {
			if s.t >= min(leg.From, leg.To) && s.t <= max(leg.From, leg.To) {
				rows = append(rows, s.row)
			}
		}
		if leg.From > leg.To {
			slices.Reverse(rows[first:])
		}
	}
	return rows
}

func (g *Graph) checkPlace(p Place) error {
	switch {
	case g == nil:
		return g.Validate()
	case p.Arc == -1:
		return fmt.Errorf("%w: the place is on no arc, as its row was skipped or dropped or its component is a single node; choose another", metric.ErrRange)
	case !g.hasArc(p.Arc) || !(p.T >= 0 && p.T <= 1):
		return fmt.Errorf("%w: the place is at %v along arc %d; T runs from 0 to 1, and there are %d arcs", metric.ErrRange, p.T, p.Arc, len(g.Arcs))
	}
	return nil
}

// walkFrom finds the distance of every node from root.
func (g *Graph) walkFrom(root Place) (*walker, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	if err := g.checkPlace(root); err != nil {
		return nil, err
	}
	w := newWalker(g)
	w.fromPlace(root)
	w.walkTo(-1, math.Inf(1))
	return w, nil
}

// arrive returns the distance to p of a finished walk from root, and the dart by
// which it enters p's arc, or noDart if it never leaves that arc.
func (w *walker) arrive(root, p Place) (distance float64, entry dart) {
	arc := &w.g.Arcs[p.Arc]
	distance, entry = w.distance[arc.From]+p.T*arc.Length, forwards(p.Arc)
	if other := w.distance[arc.To] + (1-p.T)*arc.Length; other < distance {
		distance, entry = other, entry.reversed()
	}
	if direct := math.Abs(p.T-root.T) * arc.Length; p.Arc == root.Arc && direct <= distance {
		return direct, noDart
	}
	return distance, entry
}

// departure returns the end of root's arc, 0 or 1, by which the walk to node left it.
func (w *walker) departure(root Place, node int) float64 {
	arc := &w.g.Arcs[root.Arc]
	if arc.From == arc.To {
		return math.Round(root.T)
	}
	for w.via[node] != noDart {
		node = w.g.tail(w.via[node])
	}
	if node == arc.From {
		return 0
	}
	return 1
}

func (w *walker) legs(from, to Place, entry dart) []Leg {
	if entry == noDart {
		return []Leg{{from.Arc, from.T, to.T}}
	}
	node := w.g.tail(entry)
	legs := []Leg{{from.Arc, from.T, w.departure(from, node)}}
	for _, d := range w.trail(node) {
		legs = append(legs, Leg{d.arc(), d.start().T, d.reversed().start().T})
	}
	return append(legs, Leg{to.Arc, entry.start().T, to.T})
}
