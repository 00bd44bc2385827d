package scene

import (
	"context"
	"fmt"
	"slices"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/metric"
)

// A Scene is a frame, and the points that a skeleton is drawn over.
type Scene struct {
	*Frame
	// Points is nil if the rows have no coordinates.
	Points []Vec
}

// New returns the scene for g and the points it came from, which may be nil.
func New(ctx context.Context, g *skeleton.Graph, points *metric.Points) (*Scene, error) {
	if err := check(g); err != nil {
		return nil, err
	}
	shown, err := points, error(nil)
	if points == nil {
		shown, err = vertices(g)
	} else if points.Len() != len(g.Phi) && len(g.Phi) > 0 {
		err = fmt.Errorf("%w: there are %d points and the skeleton has %d rows; give the points it was extracted from", metric.ErrShape, points.Len(), len(g.Phi))
	}
	if err == nil && g.Params.Metric.Spherical() && shown.Metric() != g.Params.Metric {
		shown, err = shown.WithMetric(g.Params.Metric)
	}
	if err != nil {
		return nil, err
	}
	s := &Scene{}
	s.Frame, err = NewFrame(ctx, shown)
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
	// Arcs has the pieces of each arc.
	Arcs [][][]Vec
}

// Draw places a valid skeleton.
func (s *Scene) Draw(g *skeleton.Graph) (*Drawing, error) {
	d := &Drawing{Nodes: make([]Vec, len(g.Nodes)), Arcs: make([][][]Vec, len(g.Arcs))}
	for i, node := range g.Nodes {
		if err := s.Check("the skeleton", [][]float64{node.Position}); err != nil {
			return nil, err
		}
		d.Nodes[i] = s.Place(node.Position)
	}
	for i, arc := range g.Arcs {
		if err := s.Check(fmt.Sprint("arc ", i), arc.Path); err != nil {
			return nil, err
		}
		d.Arcs[i] = s.Line(arc.Path)
	}
	return d, nil
}

// Bound grows box to hold d.
func (d *Drawing) Bound(box *Box) {
	box.Add(d.Nodes...)
	for _, line := range slices.Concat(d.Arcs...) {
		box.Add(line...)
	}
}
