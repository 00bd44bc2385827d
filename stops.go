package skeleton

import (
	"cmp"
	"slices"
)

// A stop is a row at its place along an arc.
type stop struct {
	t   float64
	row int
}

// stops returns, for each arc, the wanted rows on it in order.
func (g *Graph) stops(wanted func(row int) bool) [][]stop {
	stops := make([][]stop, len(g.Arcs))
	counts := g.pointCounts()
	for row, place := range g.Phi {
		if g.hasArc(place.Arc) && wanted(row) {
			if stops[place.Arc] == nil {
				stops[place.Arc] = make([]stop, 0, counts[place.Arc])
			}
			stops[place.Arc] = append(stops[place.Arc], stop{place.T, row})
		}
	}
	for _, s := range stops {
		slices.SortFunc(s, func(a, b stop) int {
			if a.t != b.t {
				return cmp.Compare(a.t, b.t)
			}
			return a.row - b.row
		})
	}
	return stops
}

// inlierStops is like stops, for all rows but the outliers.
func (g *Graph) inlierStops() [][]stop {
	outlier := make([]bool, len(g.Phi))
	for _, row := range g.Outliers {
		outlier[row] = true
	}
	return g.stops(func(row int) bool { return !outlier[row] })
}
