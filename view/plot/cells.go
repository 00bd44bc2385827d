package plot

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/skeleton/skeleton/view/internal/scene"
)

// polygons returns the layer that fills cells.
func polygons(cells [][]scene.Vec, shade func(cell int) color.RGBA) layer {
	return func(s *surface) {
		var path vg.Path
		for i, cell := range cells {
			if s.stopped(i) {
				return
			}
			if path = s.appendPath(path[:0], cell); len(path) > 0 {
				path.Close()
				// An outline hides the seams between smooth edges.
				s.SetLineStyle(draw.LineStyle{Color: shade(i), Width: pixel})
				s.Fill(path)
				s.Stroke(path)
			}
		}
	}
}

// backdrop is the layer that sets white cells off from the page.
func backdrop(s *surface) {
	s.SetColor(color.RGBA{0xe3, 0xec, 0xf6, 0xff})
	s.Fill(s.Rectangle.Path())
}
