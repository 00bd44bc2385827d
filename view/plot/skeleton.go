package plot

import (
	"cmp"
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
// coordinates, it draws g alone or, if the rows are given colours, with each at
// its place. A skeleton of distances can also be drawn over any coordinates of its
// rows. A skeleton extracted with [skeleton.WithEmbedding] is drawn in that
// embedding, and so are any lines and marks.
func Skeleton[C metric.Coordinates](g *skeleton.Graph, points C, opts ...Option) Panel {
	return Panel{opts: opts, build: func(ctx context.Context, c *config) (*chart, error) {
		p, err := scene.Points(points)
		if err != nil {
			return nil, err
		}
		return c.skeleton(ctx, g, p)
	}}
}

func (c *config) skeleton(ctx context.Context, g *skeleton.Graph, points *metric.Points) (*chart, error) {
	s, err := scene.New(ctx, c.workers, g, points)
	if err != nil {
		return nil, err
	}
	atPlaces := s.Points == nil && (c.labels != nil || c.values != nil || len(c.overlays) > 0) && len(g.Phi) > 0
	if atPlaces {
		if s.Points, err = scene.AtPlaces(g); err != nil {
			return nil, err
		}
	}
	m, err := c.pointMapIn(ctx, s.Frame, s.Points)
	if err != nil {
		return nil, err
	}
	drawing, err := s.Draw(g)
	if err != nil {
		return nil, err
	}
	drawing.Bound(&m.box)
	shades := make([]color.RGBA, len(g.Arcs))
	for arc, category := range colors.OfArcs(g) {
		shades[arc] = colors.Arc(int(category))
	}
	shade, err := m.shading(c, func(row int) color.RGBA {
		if row >= len(g.Phi) || g.Phi[row].Arc < 0 {
			return colors.Arc(-1)
		}
		return shades[g.Phi[row].Arc]
	})
	if err != nil {
		return nil, err
	}
	width := vg.Length(c.pointSize)
	if given := shade; atPlaces {
		width = cmp.Or(width, 6) // wide enough to show from under the arcs
		shade = func(row int) color.RGBA {
			if g.Phi[row].Arc < 0 {
				return color.RGBA{}
			}
			return given(row)
		}
	}
	m.layers = append(m.layers, dots(m.places, shade, width), skeletonLayer(g, s.Frame, drawing))
	return m.finish(c)
}

func skeletonLayer(g *skeleton.Graph, frame *scene.Frame, d *scene.Drawing) layer {
	var plain, repaired [][]scene.Vec
	for i, line := range d.Arcs {
		if g.Arcs[i].Repaired {
			repaired = append(repaired, frame.Join(line...)...)
		} else {
			plain = append(plain, frame.Join(line...)...)
		}
	}
	return func(s *surface) {
		pen := draw.LineStyle{Color: colors.Ink, Width: vg.Length(penWidth(len(d.Arcs))) * min(1, 0.5+s.Size().X/1200)}
		strokes(plain, pen)(s)
		pen.Dashes = []vg.Length{3 * pen.Width, 1.5 * pen.Width}
		strokes(repaired, pen)(s)
		dots(d.Nodes, solid(colors.Ink), 2.8*pen.Width)(s)
	}
}
