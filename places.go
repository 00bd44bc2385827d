package skeleton

import (
	"fmt"

	"github.com/skeleton/skeleton/metric"
)

// NodePlaces returns the place of each node, at the end of one of its arcs. A
// node without arcs has arc -1.
func (g *Graph) NodePlaces() []Place { return g.orEmpty().nodePlaces(nil) }

// nodePlaces puts no node on an arc that is gone.
func (g *Graph) nodePlaces(gone []bool) []Place {
	places := make([]Place, len(g.Nodes))
	for node, leaving := range g.darts(gone) {
		if places[node] = nowhere; len(leaving) > 0 {
			places[node] = leaving[0].start()
		}
	}
	return places
}

// nowhere is the place of a row that is on no arc.
var nowhere = Place{Arc: -1}

// Position returns the coordinates of a place. It measures the place's whole arc,
// so for many places use [Graph.Positions].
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

// Positions returns the coordinates of each of many places, such as those of
// Phi. A place on no arc has none, and gives nil.
func (g *Graph) Positions(places []Place) ([][]float64, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	positions, rulers := make([][]float64, len(places)), g.rulers()
	for i, p := range places {
		if p.Arc == nowhere.Arc {
			continue
		}
		if err := g.checkPlace(p); err != nil {
			return nil, fmt.Errorf("place %d: %w", i, err)
		}
		positions[i] = rulers[p.Arc].position(p.T)
	}
	return positions, nil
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
