package skeleton

import (
	"context"
	"slices"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/principal"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// WithRidge first moves the points onto the ridges of their density, by
// [principal.Ridge], and finds neighbours and heights there. Phi and the radii still
// describe the points as given, and so do the arcs, except under [WithPlain]. The
// bandwidth is in the data's own units, and 0 chooses it from the data. The input
// needs coordinates.
func WithRidge(bandwidth float64) Option { return func(c *config) { c.ridge = given(bandwidth) } }

// A climb records that the points were moved by WithRidge.
type climb struct {
	unmoved   *metric.Points
	bandwidth float64
}

// onRidges returns space, moved onto its ridges if that was asked for.
func (c *config) onRidges(ctx context.Context, space metric.Space) (metric.Space, error) {
	if err := c.checkPrincipal(space); err != nil || !c.ridge.given {
		return space, err
	}
	points, settings := space.(*metric.Points), embed.Settings{Workers: c.workers, MemoryLimit: c.memoryLimit}
	m := points.Metric()
	crests, err := principal.Ridge{Settings: settings, Bandwidth: m.ToChord(c.ridge.value)}.Fit(ctx, points)
	if err != nil {
		return nil, err
	}
	flat := make([]float64, 0, len(points.Flat()))
	for row := range points.Len() {
		flat = m.AppendCoordinates(flat, crests.Points.Row(row))
	}
	moved, err := metric.NewFlat(flat, points.Dim())
	if err != nil {
		return nil, err
	}
	c.climb = climb{points, m.FromChord(crests.Bandwidth)}
	return moved.WithMetric(m)
}

// offRidges returns src for the stages after neighbour search, which go by the
// points as given. Nothing finer than the bandwidth is real on a ridge, and a
// ridge stops short of the one that it meets, so the graph is joined up again
// where near points have parted by little.
func (c *config) offRidges(ctx context.Context, src *source) (*source, error) {
	const nearest, parted = 6, 4 // neighbours, and bandwidths
	if c.climb.unmoved == nil {
		return src, nil
	}
	if c.plain { // as published, it sees only the moved points
		src.ridge, src.unmoved = c.climb.bandwidth, c.climb.unmoved
		return src, nil
	}
	s, h := *src.Sample, c.climb.bandwidth
	back := &source{Stages: Stages{Space: c.climb.unmoved, Sample: &s}, coordinates: coordinates{c.climb.unmoved, true}, ridge: h}
	lists, err := neighbors.Nearest(ctx, back.vertexPoints(), nearest, neighbors.WithWorkers(c.workers), neighbors.WithMemoryLimit(c.memoryLimit))
	if err != nil {
		return nil, err
	}
	var edges []neighbors.Edge
	s.Spacing = slices.Clone(s.Spacing)
	for v := range s.Graph.Len() {
		near, _ := lists.Row(v)
		for _, u := range near {
			if d := src.Space.Distance(src.row(int32(v)), src.row(u)); d <= parted*h {
				edges = append(edges, neighbors.Edge{From: v, To: int(u), Length: d})
			}
		}
		s.Spacing[v] = max(s.Spacing[v], h)
	}
	s.Graph, err = s.Graph.WithEdges(ctx, edges)
	return back, err
}
