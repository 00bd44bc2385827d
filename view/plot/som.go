package plot

import (
	"cmp"
	"context"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/skeleton/skeleton/embed/som"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/view/internal/colors"
	"github.com/skeleton/skeleton/view/internal/scene"
)

// UMatrix draws [som.Map.UMatrix]: light ridges lie between clusters. Like the
// other views of a map it needs one of one or two axes, and takes lines and
// marks in the coordinates of the grid.
func UMatrix(m *som.Map, opts ...Option) Panel {
	return gridPanel(m, opts, func(_ context.Context, g *pointMap) error {
		heights := m.UMatrix()
		g.addSquares(g.ramp("distance to adjacent neurons", heights, colors.RangeOf(heights), colors.Ramp))
		return nil
	})
}

// Similarity gives like colours to neurons that are alike, by [som.Map.Similarity].
func Similarity(m *som.Map, opts ...Option) Panel {
	return gridPanel(m, opts, func(ctx context.Context, g *pointMap) error {
		hues, err := m.Similarity(ctx)
		g.addSquares(func(neuron int) color.RGBA { return colors.Similarity(hues[neuron]) })
		return err
	})
}

// NeuronDistances shades a map by the distance from one neuron, which is ringed.
// Light cells far from it show a fold or a tear.
func NeuronDistances(m *som.Map, neuron int, opts ...Option) Panel {
	return gridPanel(m, opts, func(_ context.Context, g *pointMap) error {
		distances, err := m.DistancesFrom(neuron)
		if err != nil {
			return err
		}
		g.addSquares(g.ramp(fmt.Sprint("distance from neuron ", neuron), distances, colors.RangeOf(distances), colors.Proximity))
		g.layers = append(g.layers, ring(g.places[neuron]))
		return nil
	})
}

// weightClasses is the number of pens that edges are drawn with.
const weightClasses = 4

// Connections draws edges between the neurons of a map, wider and darker with
// their weight. Give it [som.Matches.Connections] for the CONN view, or
// [som.Matches.Overlay] for a neighbour graph. Gaps part clusters, and long edges show folds.
func Connections(m *som.Map, edges []som.Edge, opts ...Option) Panel {
	return gridPanel(m, opts, func(_ context.Context, g *pointMap) error {
		var heaviest float64
		for i, e := range edges {
			if min(e.From, e.To) < 0 || int(max(e.From, e.To)) >= m.Len() || !(e.Weight >= 0 && e.Weight <= scene.Largest) {
				return fmt.Errorf("%w: edge %d joins neurons %d and %d of %d, with weight %v", metric.ErrRange, i, e.From, e.To, m.Len(), e.Weight)
			}
			heaviest = max(heaviest, e.Weight)
		}
		// Each class holds the weights up to twice those of the one before.
		var classes [weightClasses][][]scene.Vec
		var spans [weightClasses][]float64
		for _, e := range edges {
			class := weightClasses - 1 - int(min(math.Log2(cmp.Or(heaviest, 1)/e.Weight), weightClasses-1))
			classes[class] = append(classes[class], []scene.Vec{g.places[e.From], g.places[e.To]})
			spans[class] = append(spans[class], e.Weight)
		}
		g.addSquares(solid(color.RGBA{0xf3, 0xf4, 0xf7, 0xff}))
		scale := min(1, 25/max(g.box.Size()[0], g.box.Size()[1]))
		for class, lines := range classes {
			if len(lines) == 0 {
				continue
			}
			pen := draw.LineStyle{Color: colors.Ramp(0.68 - 0.22*float64(class)), Width: vg.Length(0.4 + 0.65*scale*float64(class))}
			name := fmt.Sprintf("%.4g", slices.Max(spans[class]))
			if least := fmt.Sprintf("%.4g", slices.Min(spans[class])); least != name {
				name = least + " to " + name
			}
			g.layers, g.legend = append(g.layers, strokes(lines, pen)), append(g.legend, lineEntry(name, pen))
		}
		g.legend = append(g.legend, entry{name: "weight"})
		slices.Reverse(g.legend)
		g.layers = append(g.layers, dots(g.places, solid(colors.Ink), vg.Length(2*scale)))
		return nil
	})
}

// gridPanel returns a map of the neurons' places on their grid, which fill draws.
func gridPanel(m *som.Map, opts []Option, fill func(context.Context, *pointMap) error) Panel {
	return Panel{opts: opts, build: func(ctx context.Context, c *config) (*chart, error) {
		if m == nil || m.Len() == 0 {
			return nil, fmt.Errorf("%w: the map has no neurons; train one first", metric.ErrEmpty)
		}
		if axes := len(m.Shape()); axes > 2 {
			return nil, fmt.Errorf("%w: the map has %d axes; train one with 1 or 2 to draw it", metric.ErrShape, axes)
		}
		flat := make([]float64, 2*m.Len())
		for neuron := range m.Len() {
			for axis, step := range m.Position(neuron) {
				flat[2*neuron+axis] = float64(step)
			}
		}
		grid, err := metric.NewFlat(flat, 2)
		if err != nil {
			return nil, err
		}
		g, err := c.pointMap(ctx, grid)
		if err != nil {
			return nil, err
		}
		g.bare = true
		if err := fill(ctx, g); err != nil {
			return nil, err
		}
		return g.finish(c)
	}}
}

// addSquares draws a unit square around each place.
func (m *pointMap) addSquares(shade func(int) color.RGBA) {
	squares := make([][]scene.Vec, len(m.places))
	for i, v := range m.places {
		left, right, bottom, top := v[0]-0.5, v[0]+0.5, v[1]-0.5, v[1]+0.5
		squares[i] = []scene.Vec{{left, bottom}, {right, bottom}, {right, top}, {left, top}}
		m.box.Add(squares[i]...)
	}
	m.layers = append(m.layers, polygons(squares, shade))
}
