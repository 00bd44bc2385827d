package plot

import (
	"cmp"
	"context"
	"image"
	"math"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/skeleton/skeleton/view/internal/scene"
)

// A chart is a panel whose data is ready, and that waits for a place on a page.
type chart struct {
	title    string
	footnote string // written inside the bottom left corner
	names    [2]string
	box      scene.Box
	// stretch is the length of a unit of x in units of y, or 0 if they are unrelated.
	stretch                 float64
	yDown, bare, geographic bool
	layers                  []layer // from the bottom up
	legend                  []entry
	scale                   key // a colour bar or the like, or nil
	// keyRoom is the width left for the keys, beside the data unless keysInside
	// puts them in its bottom right corner.
	keyRoom    vg.Length
	keysInside bool
}

// A layer draws part of a chart's data.
type layer func(*surface)

const (
	margin vg.Length = 7
	// padding is the room around the data, as a share of its extent.
	padding = 0.03
	// The data area is between these many times as tall as it is wide.
	flattest, tallest = 0.2, 1.25
)

// extent returns the width and height of the data, never 0.
func (c *chart) extent() (w, h float64) {
	size, centre := c.box.Size(), c.box.Centre()
	// Ticks need a range that is wide beside the rounding of its ends.
	least := func(i int) float64 { return max(1e-9*math.Abs(centre[i]), 1e-100) }
	w, h = size[0], size[1]
	if c.stretch == 0 || w == 0 && h == 0 {
		w, h = cmp.Or(w, max(1, math.Abs(centre[0]))), cmp.Or(h, max(1, math.Abs(centre[1])))
	}
	return max(w, least(0)), max(h, least(1))
}

// height returns the height that suits c in a cell of the given width.
func (c *chart) height(width vg.Length) vg.Length {
	shape := 0.8
	if w, h := c.extent(); c.stretch > 0 {
		shape = min(max(h/(w*c.stretch), flattest), tallest)
	}
	cell := draw.Canvas{Rectangle: vg.Rectangle{Max: vg.Point{X: width, Y: width}}}
	_, _, data := c.layout(cell)
	return width - data.Size().Y + max(data.Size().X*vg.Length(shape), min(c.keyHeight(), tallest*width))
}

// layout returns the axes for a cell, the part of the cell they are drawn on,
// and the part that they leave for the data.
func (c *chart) layout(cell draw.Canvas) (axes *gonum.Plot, outer, data draw.Canvas) {
	outer = draw.Crop(cell, margin, -margin, margin, -margin-titleHeight(c.title, cell))
	if !c.keysInside {
		outer.Max.X -= c.keyRoom
	}
	axes, data = newAxes(c), outer
	centre := c.box.Centre()
	// The ranges decide the ticks, whose labels decide the room for the ranges.
	for range 4 {
		w, h := c.extent()
		if size := data.Size(); c.stretch > 0 {
			shape := float64(max(size.Y, 1)/max(size.X, 1)) * c.stretch
			w, h = max(w, h/shape), max(h, w*shape)
		}
		axes.X.Min, axes.X.Max = centre[0]-(0.5+padding)*w, centre[0]+(0.5+padding)*w
		axes.Y.Min, axes.Y.Max = centre[1]-(0.5+padding)*h, centre[1]+(0.5+padding)*h
		if c.bare {
			break
		}
		data = axes.DataCanvas(outer)
	}
	return axes, outer, data
}

func (c *chart) draw(ctx context.Context, cell draw.Canvas, pixels *image.RGBA) {
	axes, outer, data := c.layout(cell)
	if !c.bare {
		axes.Draw(outer)
	}
	drawTitle(c.title, cell, data)
	if data.Size().X < 1 || data.Size().Y < 1 {
		return
	}
	s := newSurface(ctx, data, pixels, axes, c.yDown)
	for _, layer := range c.layers {
		layer(s)
	}
	if style := lettering(smallSize); c.footnote != "" {
		style.Color = axisColor
		data.FillText(style, data.Min.Add(vg.Point{X: 3, Y: 0.7 * smallSize}), fitted(c.footnote, style, data.Size().X))
	}
	beside := data
	beside.Min.X, beside.Max.X = outer.Max.X+margin, cell.Max.X-margin
	if c.keysInside {
		beside.Min.X, beside.Max.Y = beside.Min.X-c.keyRoom, data.Min.Y+c.keyHeight()+margin/2
	}
	c.drawKeys(beside)
}
