package plot

import (
	"context"
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/view/internal/colors"
	"github.com/skeleton/skeleton/view/internal/scene"
)

// Skeleton draws g over the points that it was extracted from, coloured by arc.
// Repaired arcs are dashed. With a nil *metric.Points, as for an input without
// coordinates, it draws g alone.
func Skeleton[C metric.Coordinates](g *skeleton.Graph, points C, opts ...Option) Panel {
	return Panel{opts: opts, build: func(ctx context.Context, c *config) (*chart, error) {
		p, ok := any(points).(*metric.Points)
		if !ok {
			var err error
			if p, err = metric.NewPoints(points); err != nil {
				return nil, err
			}
		}
		return c.skeleton(ctx, g, p)
	}}
}

func (c *config) skeleton(ctx context.Context, g *skeleton.Graph, points *metric.Points) (*chart, error) {
	s, err := scene.New(ctx, g, points)
	if err != nil {
		return nil, err
	}
	m, err := c.pointMapIn(ctx, s.Frame, points)
	if err != nil {
		return nil, err
	}
	drawing, err := s.Draw(g)
	if err != nil {
		return nil, err
	}
	drawing.Bound(&m.box)
	categories := colors.OfArcs(g)
	shade, err := m.shading(c, func(row int) color.RGBA {
		if row >= len(g.Phi) || g.Phi[row].Arc < 0 {
			return colors.Missing
		}
		return colors.Category(int(categories[g.Phi[row].Arc]))
	})
	if err != nil {
		return nil, err
	}
	m.layers = append(m.layers, dots(m.places, shade, vg.Length(c.pointSize)), skeletonLayer(g, drawing))
	return m.finish(c)
}

func skeletonLayer(g *skeleton.Graph, d *scene.Drawing) layer {
	var plain, repaired [][]scene.Vec
	for i, pieces := range d.Arcs {
		if g.Arcs[i].Repaired {
			repaired = append(repaired, pieces...)
		} else {
			plain = append(plain, pieces...)
		}
	}
	return func(s *surface) {
		pen := draw.LineStyle{Color: colors.Ink, Width: vg.Length(penWidth(len(d.Arcs))) * min(1, 0.4+s.Size().X/750)}
		strokes(plain, pen)(s)
		pen.Dashes = []vg.Length{3 * pen.Width, 1.5 * pen.Width}
		strokes(repaired, pen)(s)
		dots(d.Nodes, solid(colors.Ink), 2.8*pen.Width)(s)
	}
}
