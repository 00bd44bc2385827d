package plot

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/skeleton/skeleton/view/internal/colors"
)

// An entry is a line of a legend.
type entry struct {
	name string
	// symbol draws a sample around a point. It may be nil.
	symbol func(draw.Canvas, vg.Point)
}

// A key explains a continuous range of colours.
type key interface {
	size() vg.Point
	// draw starts at the top left of c.
	draw(c draw.Canvas)
}

const (
	entryHeight vg.Length = 12
	symbolWidth vg.Length = 14
)

func dotEntry(name string, shade color.Color) entry {
	return entry{name, func(c draw.Canvas, at vg.Point) {
		c.DrawGlyph(draw.GlyphStyle{Color: shade, Radius: 3, Shape: draw.CircleGlyph{}}, at)
	}}
}

func lineEntry(name string, pen draw.LineStyle) entry {
	return entry{name, func(c draw.Canvas, at vg.Point) { c.StrokeLine2(pen, at.X-5, at.Y, at.X+5, at.Y) }}
}

// keyWidth returns the room that the legend and scale take in a cell of some width.
func (c *chart) keyWidth(cell vg.Length) (width vg.Length) {
	limit, style := 0.36*cell, lettering(smallSize)
	if c.keysInside {
		limit = cell / 2
	}
	for _, e := range c.legend {
		width = max(width, margin+symbolWidth+style.Width(fitted(e.name, style, limit))+1)
	}
	if c.scale != nil {
		width = max(width, margin+c.scale.size().X)
	}
	return min(width, limit)
}

func (c *chart) keyHeight() vg.Length {
	height := vg.Length(len(c.legend)) * entryHeight
	if c.scale != nil {
		height += c.scale.size().Y + margin
	}
	return height
}

func (c *chart) drawKeys(area draw.Canvas) {
	if c.scale != nil {
		c.scale.draw(area)
		area.Max.Y -= c.scale.size().Y + margin
	}
	style, room := lettering(smallSize), int(area.Size().Y/entryHeight+0.01)
	for i, e := range c.legend[:max(0, min(room, len(c.legend)))] {
		if i == room-1 && len(c.legend) > room {
			e = entry{name: fmt.Sprintf("%d more", len(c.legend)-i)}
		}
		y := area.Max.Y - (vg.Length(i)+0.5)*entryHeight
		if e.symbol != nil {
			e.symbol(area, vg.Point{X: area.Min.X + 5, Y: y})
		}
		area.FillText(style, vg.Point{X: area.Min.X + symbolWidth, Y: y}, fitted(e.name, style, area.Size().X-symbolWidth))
	}
}

// A bar is the key to a ramp of colours.
type bar struct {
	name string
	span colors.Range
	ramp func(fraction float64) color.RGBA
}

const barWidth, barHeight vg.Length = 8, 110

// labels returns the numbers along the bar, by their fraction of its height.
func (b bar) labels() (fractions []float64, labels []string) {
	if width := b.span.High - b.span.Low; width > 1e-9*math.Abs(b.span.High) && width > 1e-300 && !math.IsInf(width, 0) {
		for _, tick := range ticks(b.span.Low, b.span.High) {
			fractions, labels = append(fractions, b.span.Fraction(tick.Value)), append(labels, tick.Label)
		}
		return fractions, labels
	}
	return []float64{b.span.Fraction(b.span.High)}, []string{fmt.Sprintf("%.4g", b.span.High)}
}

func (b bar) labelWidth() (width vg.Length) {
	_, labels := b.labels()
	for _, label := range labels {
		width = max(width, lettering(smallSize).Width(label))
	}
	return width
}

func (b bar) size() vg.Point {
	return vg.Point{X: barWidth + 3 + b.labelWidth() + 1.6*smallSize, Y: barHeight + smallSize}
}

func (b bar) draw(c draw.Canvas) {
	corner := vg.Point{X: c.Min.X, Y: c.Max.Y - smallSize/2 - barHeight}
	drawGradient(c, corner, vg.Point{X: barWidth, Y: barHeight}, func(_, y float64) color.RGBA { return b.ramp(y) })
	style := lettering(smallSize)
	fractions, labels := b.labels()
	for i, label := range labels {
		c.FillText(style, corner.Add(vg.Point{X: barWidth + 3, Y: vg.Length(fractions[i]) * barHeight}), label)
	}
	style.Rotation, style.XAlign = math.Pi/2, text.XCenter
	c.FillText(style, corner.Add(vg.Point{X: b.size().X - smallSize/2, Y: barHeight / 2}), fitted(b.name, style, barHeight+2*margin))
}

// drawGradient fills a rectangle with a function of the fractions of its width and height.
func drawGradient(c draw.Canvas, corner, size vg.Point, shade func(x, y float64) color.RGBA) {
	w, h := int(size.X/pixel), int(size.Y/pixel)
	img := image.NewRGBA(image.Rect(0, 0, w, h))
	for y := range h {
		for x := range w {
			img.SetRGBA(x, h-1-y, shade(float64(x)/float64(w-1), float64(y)/float64(h-1)))
		}
	}
	c.DrawImage(vg.Rectangle{Min: corner, Max: corner.Add(size)}, img)
}
