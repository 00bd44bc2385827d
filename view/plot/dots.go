package plot

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/skeleton/skeleton/view/internal/scene"
)

// vectorDots is the most dots that SVG and PDF hold as shapes. More become one image.
const vectorDots = 3000

// dots returns the layer that draws places, the nearest to the eye last. A
// width of 0 is chosen from how crowded they are.
func dots(places []scene.Vec, shade func(row int) color.RGBA, width vg.Length) layer {
	return func(s *surface) {
		radius := width / 2
		if radius == 0 {
			radius = min(max(0.45*s.spacing(places), 0.8*pixel), 2.2, s.Size().X/130)
		}
		sorted := s.backToFront(places, shade)
		if s.pixels == nil && len(places) <= vectorDots {
			for _, d := range sorted {
				s.DrawGlyph(draw.GlyphStyle{Color: d.shade, Radius: radius, Shape: draw.CircleGlyph{}}, d.point())
			}
			return
		}
		s.paint(func(r raster) {
			for i, d := range sorted {
				if s.stopped(i) {
					return
				}
				x, y := r.at(d.point())
				r.disc(x, y, float64(radius/pixel), d.shade)
			}
		})
	}
}

// spacing returns the gap between places, averaged over the part of s that they cover.
func (s *surface) spacing(places []scene.Vec) vg.Length {
	// Cells hold a few places each, so that the gaps between neighbours count as covered.
	side := max(2*pixel, 0.7*vg.Length(math.Sqrt(float64(s.Size().X*s.Size().Y)/float64(len(places)+1))))
	columns, rows := int(s.Size().X/side)+1, int(s.Size().Y/side)+1
	counts := make([]int32, columns*rows)
	for _, v := range places {
		p := s.at(v).Sub(s.Min)
		counts[min(max(int(p.Y/side), 0), rows-1)*columns+min(max(int(p.X/side), 0), columns-1)]++
	}
	var sum, used float64
	for _, count := range counts {
		if count > 0 {
			sum, used = sum+1/math.Sqrt(float64(count)), used+1
		}
	}
	return side * vg.Length(sum/max(used, 1))
}

// A dot holds all that drawing it takes, so that many are read in one sweep of memory.
type dot struct {
	x, y  float32
	shade color.RGBA
}

func (d dot) point() vg.Point { return vg.Point{X: vg.Length(d.x), Y: vg.Length(d.y)} }

// backToFront returns the dots in order of depth, to within a 256th of its range.
func (s *surface) backToFront(places []scene.Vec, shade func(row int) color.RGBA) []dot {
	var box scene.Box
	box.Add(places...)
	scale := 255 / max(box.Size()[2], 1e-300)
	slab := func(v scene.Vec) int { return int((v[2] - box.Min[2]) * scale) }
	var start [257]int32
	for _, v := range places {
		start[slab(v)+1]++
	}
	for i := 1; i < len(start); i++ {
		start[i] += start[i-1]
	}
	sorted := make([]dot, len(places))
	for row, v := range places {
		p := s.at(v)
		sorted[start[slab(v)]] = dot{float32(p.X), float32(p.Y), shade(row)}
		start[slab(v)]++
	}
	return sorted
}

// solid colours every row alike.
func solid(shade color.Color) func(int) color.RGBA {
	c := color.RGBAModel.Convert(shade).(color.RGBA)
	return func(int) color.RGBA { return c }
}
