package plot

import (
	"context"
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/persistence"
	"github.com/skeleton/skeleton/view/internal/colors"
	"github.com/skeleton/skeleton/view/internal/scene"
)

// Diagram draws the persistence diagram of g: each feature at its lowest and
// highest height, in colour if it was kept. The further from the diagonal, the
// more it persists. If one threshold was used everywhere, a dashed line shows it.
func Diagram(g *skeleton.Graph, opts ...Option) Panel {
	return Panel{opts: opts, build: func(context.Context, *config) (*chart, error) { return diagram(g) }}
}

func diagram(g *skeleton.Graph) (*chart, error) {
	if g == nil {
		return nil, fmt.Errorf("%w: the skeleton is nil", metric.ErrEmpty)
	}
	c := &chart{names: [2]string{"lowest height", "highest height"}, stretch: 1, keysInside: true}
	var branches, loops, components, removed []scene.Vec
	for i, f := range g.Diagram {
		if !(math.Abs(f.Low) <= scene.Largest && math.Abs(f.High) <= scene.Largest) {
			return nil, fmt.Errorf("%w: feature %d runs from height %v to %v", metric.ErrNotFinite, i, f.Low, f.High)
		}
		c.box.Add(scene.Vec{f.Low, f.Low}, scene.Vec{f.High, f.High})
		group := &branches
		switch {
		case !f.Kept:
			group = &removed
		case f.Kind == persistence.Loop:
			group = &loops
		case f.Kind == persistence.Component:
			group = &components
		}
		*group = append(*group, scene.Vec{f.Low, f.High})
	}
	c.layers = []layer{c.diagonal(0, draw.LineStyle{Color: axisColor, Width: 0.5})}
	if len(removed) > 0 {
		c.layers = append(c.layers, dots(removed, solid(colors.Missing), 3))
	}
	c.addFeatures("component", components, draw.BoxGlyph{}, colors.Ink)
	c.addFeatures("branch", branches, draw.CircleGlyph{}, colors.Category(4))
	c.addFeatures("loop", loops, draw.PyramidGlyph{}, colors.Category(5))
	if len(removed) > 0 {
		c.legend = append(c.legend, dotEntry(fmt.Sprintf("removed (%d)", len(removed)), colors.Missing))
	}
	if threshold := g.Params.Simplify; g.Params.Detail == 0 && threshold > 0 && threshold < c.box.Size()[0] {
		pen := draw.LineStyle{Color: colors.Ink, Width: 0.7, Dashes: []vg.Length{3, 2}}
		c.layers = append(c.layers, c.diagonal(threshold, pen))
		c.legend = append(c.legend, lineEntry(fmt.Sprintf("threshold %.3g", threshold), pen))
	}
	return c, nil
}

// diagonal returns the layer with the line y = x + offset, across a square box.
func (c *chart) diagonal(offset float64, pen draw.LineStyle) layer {
	low, high := c.box.Min[0], c.box.Max[0]
	return strokes([][]scene.Vec{{{low, low + offset}, {high - offset, high}}}, pen)
}

func (c *chart) addFeatures(name string, places []scene.Vec, shape draw.GlyphDrawer, shade color.RGBA) {
	if len(places) == 0 {
		return
	}
	name = fmt.Sprintf("%s (%d)", name, len(places))
	if len(places) > vectorDots {
		c.layers, c.legend = append(c.layers, dots(places, solid(shade), 2)), append(c.legend, dotEntry(name, shade))
		return
	}
	glyph := draw.GlyphStyle{Color: shade, Radius: 2.4, Shape: shape}
	c.legend = append(c.legend, entry{name, func(c draw.Canvas, at vg.Point) { c.DrawGlyph(glyph, at) }})
	c.layers = append(c.layers, func(s *surface) {
		for _, v := range places {
			s.DrawGlyph(glyph, s.at(v))
		}
	})
}
