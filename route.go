package skeleton

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// ErrUnreachable is returned for a route between different components.
var ErrUnreachable = errors.New("no route along the skeleton")

// DistancesFrom returns, for each input row, the distance along the skeleton
// from root to its place: its pseudotime. It is +Inf for a row in another
// component or on no arc. The root may be the place of a row or of a node.
func (g *Graph) DistancesFrom(root Place) ([]float64, error) {
	w, err := g.walkerFor(root)
	if err != nil {
		return nil, err
	}
	w.fromPlace(root)
	w.exhaust()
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
	w, err := g.walkerFor(from, to)
	if err != nil {
		return Route{}, err
	}
	length, entry := w.travel(from, to, math.Inf(1))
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

// walkerFor checks g and the places that a walk is to join.
func (g *Graph) walkerFor(places ...Place) (*walker, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	for _, p := range places {
		if err := g.checkPlace(p); err != nil {
			return nil, err
		}
	}
	return newWalker(g, g.exits(nil)), nil
}

// travel walks from one place only until it can arrive at another, and no
// further than limit.
func (w *walker) travel(from, to Place, limit float64) (distance float64, entry dart) {
	w.fromPlace(from)
	for node := range w.nodes(limit) {
		if distance, _ := w.arrive(from, to); w.distance[node] >= distance {
			break
		}
	}
	return w.arrive(from, to)
}

// arrive returns the distance to p of the walk from root so far, and the dart by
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
