package scene

import (
	"context"
	"fmt"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/metric"
)

// A Scene is a frame for a skeleton, and the points that it is drawn over.
type Scene struct {
	*Frame
	// Points is nil if the rows have no coordinates.
	Points *metric.Points
	// Embedded reports that Points are an embedding, and that the skeleton is
	// drawn by its Embedded fields.
	Embedded bool
	// foreign reports that the skeleton was extracted, not built by hand, and
	// without the coordinates of Points.
	foreign bool
}

// Points returns rows as a space, or nil for a nil *metric.Points.
func Points[C metric.Coordinates](rows C) (*metric.Points, error) {
	if points, ok := any(rows).(*metric.Points); ok && points == nil {
		return nil, nil
	}
	return metric.NewPoints(rows)
}

// New returns the scene for g and the points it came from, which may be nil.
// A skeleton that was extracted with an embedding is drawn in that.
func New(ctx context.Context, workers int, g *skeleton.Graph, points *metric.Points) (s *Scene, err error) {
	if err := check(g); err != nil {
		return nil, err
	}
	if points != nil && points.Len() != len(g.Phi) && len(g.Phi) > 0 {
		return nil, fmt.Errorf("%w: there are %d points and the skeleton has %d rows; give the points it was extracted from", metric.ErrShape, points.Len(), len(g.Phi))
	}
	if embedding := g.Embedding(); embedding != nil && embedding.Points.Len() == len(g.Phi) {
		frame, err := NewFrame(ctx, workers, embedding.Points)
		return &Scene{Frame: frame, Points: embedding.Points, Embedded: true}, err
	}
	shown := points
	if points == nil {
		shown, err = vertices(g)
	}
	if err == nil && g.Params.Coordinates && shown.Metric() != g.Params.Metric {
		shown, err = shown.WithMetric(g.Params.Metric)
	}
	if err != nil {
		return nil, err
	}
	if points == nil && !g.Params.Coordinates && shown.Dim() > 3 {
		return &Scene{Frame: layoutFrame(shown.Dim())}, nil
	}
	s = &Scene{}
	if points != nil {
		s.Points, s.foreign = shown, !g.Params.Coordinates && g.Params.Vertices > 0 && len(g.Phi) > 0
	}
	s.Frame, err = NewFrame(ctx, workers, shown)
	return s, err
}

// check returns an error if drawing g would follow an index out of range. It
// asks less than Validate, so that any graph built by hand can be looked at.
func check(g *skeleton.Graph) error {
	if g == nil || len(g.Nodes) == 0 {
		return fmt.Errorf("%w: the skeleton has no nodes", metric.ErrEmpty)
	}
	for i, arc := range g.Arcs {
		if min(arc.From, arc.To) < 0 || max(arc.From, arc.To) >= len(g.Nodes) || len(arc.Path) == 0 {
			return fmt.Errorf("%w: arc %d has no path, or joins a node that does not exist", metric.ErrRange, i)
		}
	}
	for row, place := range g.Phi {
		if place.Arc < -1 || place.Arc >= len(g.Arcs) || place.Arc >= 0 && !(place.T >= 0 && place.T <= 1) {
			return fmt.Errorf("%w: row %d is at %v of arc %d, which is not on the skeleton", metric.ErrRange, row, place.T, place.Arc)
		}
	}
	return nil
}

func vertices(g *skeleton.Graph) (*metric.Points, error) {
	var rows [][]float64
	for _, node := range g.Nodes {
		rows = append(rows, node.Position)
	}
	for _, arc := range g.Arcs {
		rows = append(rows, arc.Path...)
	}
	return metric.NewPoints(rows)
}

// A Drawing is a skeleton placed in a scene.
type Drawing struct {
	Nodes []Vec
	// Arcs has the vertices of each arc. [Frame.Join] makes them lines.
	Arcs [][]Vec
}

// Draw places the scene's skeleton, or another level of it.
func (s *Scene) Draw(g *skeleton.Graph) (d *Drawing, err error) {
	if s.foreign {
		return s.drawThroughRows(g)
	}
	d = &Drawing{Arcs: make([][]Vec, len(g.Arcs))}
	positions := make([][]float64, len(g.Nodes))
	for i, node := range g.Nodes {
		if positions[i] = node.Position; s.Embedded {
			positions[i] = node.Embedded
		}
	}
	if d.Nodes, err = s.PlaceRows(positions); err != nil {
		return nil, fmt.Errorf("the skeleton's nodes: %w", err)
	}
	for i, arc := range g.Arcs {
		path := arc.Path
		if s.Embedded {
			path = arc.Embedded
		}
		if d.Arcs[i], err = s.PlaceRows(path); err != nil {
			return nil, fmt.Errorf("arc %d: %w", i, err)
		}
	}
	return d, nil
}

// Bound grows box to hold d.
func (d *Drawing) Bound(box *Box) {
	box.Add(d.Nodes...)
	for _, line := range d.Arcs {
		box.Add(line...)
	}
}

// AtPlaces returns points for rows that have no coordinates: the position of
// each one's place on g. Rows on no arc are put at the first node.
func AtPlaces(g *skeleton.Graph) (*metric.Points, error) {
	positions, err := g.Positions(g.Phi)
	if err != nil {
		return nil, err
	}
	for row, position := range positions {
		if position == nil {
			positions[row] = g.Nodes[0].Position
		}
	}
	return metric.NewPoints(positions)
}
