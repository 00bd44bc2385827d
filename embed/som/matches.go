package som

import (
	"context"
	"fmt"

	"github.com/skeleton/skeleton/embed/internal/fit"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// Matches say where rows fall on a [Map].
type Matches struct {
	// Best and Second are the two neurons nearest to each row. They are the same
	// only on a map of one neuron.
	Best, Second []int32
	// Hits is the number of rows for which each neuron is the best.
	Hits []int
	// Places has the position of each row on the grid: that of its best neuron,
	// shifted by up to half a step towards the side that the row lies on.
	Places *metric.Points
	// QuantizationError is the mean distance from a row to its best neuron.
	QuantizationError float64
	// TopographicError is the share of rows whose two nearest neurons share
	// neither a side nor a corner on the grid.
	TopographicError float64
}

// Match lays points on m. They need the columns that m was trained on.
func (m *Map) Match(ctx context.Context, points *metric.Points) (*Matches, error) {
	if err := metric.Check(m.Neurons()); err != nil {
		return nil, err
	}
	points, err := fit.Euclidean(points)
	if err != nil {
		return nil, err
	}
	lists, err := fit.Nearest(ctx, m.settings, m.neurons, points, 2)
	if err != nil {
		return nil, err
	}
	n := points.Len()
	matches := &Matches{Hits: make([]int, m.Len())}
	matches.Best, matches.Second = firstTwo(lists)
	for row, best := range matches.Best {
		matches.Hits[best]++
		matches.QuantizationError += lists.Distance[row*lists.K]
		if !m.grid.touch(int(best), int(matches.Second[row])) {
			matches.TopographicError++
		}
	}
	matches.QuantizationError /= float64(n)
	matches.TopographicError /= float64(n)
	places := dense.New(n, len(m.grid))
	err = parallel.For(ctx, m.settings.Workers, n, parallel.Grain(len(m.grid)*points.Dim()), func(_, lo, hi int) {
		for row := lo; row < hi; row++ {
			m.place(places.Row(row), points.Row(row), int(matches.Best[row]))
		}
	})
	if err != nil {
		return nil, err
	}
	if matches.Places, err = fit.Points(places); err != nil {
		return nil, err
	}
	return matches, nil
}

// place projects x on the map's tangent along each axis, at its best neuron.
func (m *Map) place(dst, x []float64, best int) {
	centre := m.neurons.Row(best)
	m.grid.along(best, func(axis, at, before, after int) {
		from, to := m.neurons.Row(before), m.neurons.Row(after)
		along, length := 0.0, 0.0
		for k := range x {
			step := to[k] - from[k]
			along, length = along+(x[k]-centre[k])*step, length+step*step
		}
		if dst[axis] = float64(at); length > 0 {
			steps := min(1, best-before) + min(1, after-best)
			dst[axis] += min(0.5, max(-0.5, float64(steps)*along/length))
		}
	})
}

// Connections joins two neurons if they are the best and second best of some
// row, and weights the edge by the number of such rows. That is the induced
// Delaunay graph, and the CONN matrix of Taşdemir and Merényi. Edges that are
// long on the grid show folds.
func (m *Matches) Connections() []Edge {
	if m == nil {
		return nil
	}
	return tallyPairs(m.Best, m.Second)
}

// Overlay carries g, a neighbour graph of the matched rows, over to their best
// neurons (Pölzlbauer's view). An edge's weight is how many of g it stands for.
func (m *Matches) Overlay(ctx context.Context, g *neighbors.Graph) ([]Edge, error) {
	if m == nil || g.Len() != len(m.Best) {
		return nil, fmt.Errorf("%w: the graph has %d rows; build it on the points that were matched", metric.ErrShape, g.Len())
	}
	counts := tally{}
	for row, best := range m.Best {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, other := range g.Neighbors(row) {
			if int(other) > row {
				counts.add(best, m.Best[other])
			}
		}
	}
	return counts.edges(), nil
}
