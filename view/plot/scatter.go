package plot

import (
	"cmp"
	"context"
	"fmt"
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/view/internal/colors"
	"github.com/skeleton/skeleton/view/internal/scene"
)

// Scatter draws points, such as an embedding. Colour them by [WithLabels] or [WithValues].
func Scatter[C metric.Coordinates](points C, opts ...Option) Panel {
	return Panel{opts: opts, build: func(ctx context.Context, c *config) (*chart, error) {
		p, err := metric.NewPoints(points)
		if err != nil {
			return nil, err
		}
		m, err := c.pointMap(ctx, p)
		if err != nil {
			return nil, err
		}
		plain := colors.Category(4)
		if len(c.overlays) > 0 {
			plain = colors.Missing
		}
		shade, err := m.shading(c, solid(plain))
		if err != nil {
			return nil, err
		}
		m.layers = append(m.layers, dots(m.places, shade, vg.Length(c.pointSize)))
		return m.finish(c)
	}}
}

// A pointMap is a chart of rows of coordinates.
type pointMap struct {
	chart
	frame  *scene.Frame
	places []scene.Vec
}

func (c *config) pointMap(ctx context.Context, points *metric.Points) (*pointMap, error) {
	if err := metric.Check(points); err != nil {
		return nil, err
	}
	frame, err := scene.NewFrame(ctx, c.workers, points)
	if err != nil {
		return nil, err
	}
	return c.pointMapIn(ctx, frame, points)
}

func (c *config) pointMapIn(ctx context.Context, frame *scene.Frame, points *metric.Points) (m *pointMap, err error) {
	if err := frame.Look(c.view); err != nil {
		return nil, err
	}
	m = &pointMap{frame: frame}
	m.chart = chart{names: frame.Names, stretch: frame.Stretch, geographic: frame.Geographic, yDown: c.yDown}
	if points != nil {
		m.places, err = frame.PlaceAll(ctx, c.workers, points)
		m.box.Add(m.places...)
	}
	return m, err
}

// shading returns the colours that the options ask for, or else fallback, and adds their key.
func (m *pointMap) shading(c *config, fallback func(int) color.RGBA) (func(row int) color.RGBA, error) {
	switch given := len(c.labels) + len(c.values); {
	case c.pointColor != nil:
		return solid(c.pointColor), nil
	case c.labels == nil && c.values == nil:
		return fallback, nil
	case given != len(m.places):
		return nil, fmt.Errorf("%w: there are %d labels or values for %d points; give one for each", metric.ErrShape, given, len(m.places))
	case c.values != nil:
		return m.ramp(c.valueName, c.values, colors.RangeOf(c.values), colors.Ramp), nil
	}
	names, classes := colors.Classes(c.labels)
	if values := colors.Measurements(names, classes); values != nil {
		return m.ramp("", values, colors.RangeOf(values), colors.Ramp), nil
	}
	for i, name := range names {
		if i == colors.Categories {
			m.legend = append(m.legend, entry{name: fmt.Sprintf("%d more", len(names)-i)})
			break
		}
		m.legend = append(m.legend, dotEntry(name, colors.Category(i)))
	}
	return func(row int) color.RGBA { return colors.Category(int(classes[row])) }, nil
}

// ramp returns the colours of values, and adds their key.
func (c *chart) ramp(name string, values []float64, span colors.Range, ramp func(float64) color.RGBA) func(row int) color.RGBA {
	c.scale = bar{name, span, ramp}
	return func(row int) color.RGBA { return ramp(span.Fraction(values[row])) }
}

// finish adds the overlays.
func (m *pointMap) finish(c *config) (*chart, error) {
	for _, o := range c.overlays {
		lines, err := m.lines(o)
		if err != nil {
			return nil, err
		}
		marks, err := m.frame.PlaceRows(o.marks)
		if err != nil {
			return nil, fmt.Errorf("the marks: %w", err)
		}
		pen := draw.LineStyle{Color: o.style.Color, Width: vg.Length(cmp.Or(o.style.Width, penWidth(len(lines))))}
		if pen.Color == nil {
			pen.Color = colors.Ink
		}
		if o.style.Dashed {
			pen.Dashes = []vg.Length{max(2.5*pen.Width, 1), max(1.5*pen.Width, 1)}
		}
		key := lineEntry(o.style.Name, pen)
		if o.marks == nil {
			for _, line := range lines {
				m.box.Add(line...)
			}
			m.layers = append(m.layers, strokes(lines, pen))
		} else {
			m.box.Add(marks...)
			m.layers = append(m.layers, dots(marks, solid(pen.Color), vg.Length(cmp.Or(o.style.Width, 4))))
			key = dotEntry(o.style.Name, pen.Color)
		}
		if key.name != "" {
			m.legend = append(m.legend, key)
		}
	}
	return &m.chart, nil
}

// lines returns where the polylines and edges of an overlay are drawn.
func (m *pointMap) lines(o overlay) (lines [][]scene.Vec, err error) {
	for i, path := range o.lines {
		line, err := m.frame.PlaceRows(path)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i, err)
		}
		lines = append(lines, m.frame.Join(line...)...)
	}
	for i, edge := range o.edges {
		a, b := int(edge[0]), int(edge[1])
		if min(a, b) < 0 || max(a, b) >= len(m.places) {
			return nil, fmt.Errorf("%w: edge %d joins rows %d and %d, and there are %d points", metric.ErrRange, i, a, b, len(m.places))
		}
		lines = append(lines, m.frame.Join(m.places[a], m.places[b])...)
	}
	return lines, nil
}

// penWidth returns a width that keeps so many lines apart.
func penWidth(lines int) float64 {
	switch {
	case lines <= 60:
		return 1.3
	case lines <= 1500:
		return 0.8
	}
	return 0.5
}
