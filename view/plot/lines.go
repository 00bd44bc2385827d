package plot

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/skeleton/skeleton/view/internal/scene"
)

// vectorLines is the most polylines that are drawn as shapes. More become one image.
const vectorLines = 10_000

// strokes returns the layer that draws polylines.
func strokes(lines [][]scene.Vec, pen draw.LineStyle) layer {
	return func(s *surface) {
		if len(lines) > vectorLines && pen.Dashes == nil {
			s.paint(func(r raster) { s.paintLines(r, lines, pen) })
			return
		}
		s.SetLineStyle(pen)
		var path vg.Path
		for i, line := range lines {
			if s.stopped(i) {
				return
			}
			if path = s.appendPath(path, line); len(path) > 200 || i == len(lines)-1 && len(path) > 0 {
				s.Stroke(path)
				path = path[:0]
			}
		}
	}
}

// appendPath adds a line to path, without the vertices that are too close to see.
func (s *surface) appendPath(path vg.Path, line []scene.Vec) vg.Path {
	if len(line) < 2 {
		return path
	}
	last := s.at(line[0])
	path.Move(last)
	for i, v := range line[1:] {
		p := s.at(v)
		if step := p.Sub(last); step.Dot(step) >= pixel*pixel || i == len(line)-2 {
			path.Line(p)
			last = p
		}
	}
	return path
}

func (s *surface) paintLines(r raster, lines [][]scene.Vec, pen draw.LineStyle) {
	shade := solid(pen.Color)(0)
	for i, line := range lines {
		if s.stopped(i) {
			return
		}
		for j := 1; j < len(line); j++ {
			x0, y0 := r.at(s.at(line[j-1]))
			x1, y1 := r.at(s.at(line[j]))
			r.segment(x0, y0, x1, y1, float64(pen.Width/pixel), shade)
		}
	}
}

// segment draws a smooth-edged line, one row or column of pixels at a time.
func (r raster) segment(x0, y0, x1, y1, width float64, c color.RGBA) {
	steep := math.Abs(y1-y0) > math.Abs(x1-x0)
	if steep {
		x0, y0, x1, y1 = y0, x0, y1, x1
	}
	if x0 > x1 {
		x0, y0, x1, y1 = x1, y1, x0, y0
	}
	slope := (y1 - y0) / max(x1-x0, 1e-9)
	half := width / 2 * math.Sqrt(1+slope*slope)
	for x := math.Ceil(x0 - 0.5); x+0.5 < x1; x++ {
		middle := y0 + slope*(x+0.5-x0)
		for y := math.Floor(middle - half); y < middle+half; y++ {
			px, py := int(x), int(y)
			if steep {
				px, py = py, px
			}
			if px >= r.Rect.Min.X && px < r.Rect.Max.X && py >= r.Rect.Min.Y && py < r.Rect.Max.Y {
				r.blend(px, py, c, min(y+1, middle+half)-max(y, middle-half))
			}
		}
	}
}
