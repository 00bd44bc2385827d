package plot

import (
	"context"
	"image"
	"image/color"
	"math"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/skeleton/skeleton/view/internal/scene"
)

// A surface is the part of a page that a chart's data is drawn on.
type surface struct {
	draw.Canvas
	ctx    context.Context
	pixels *image.RGBA // of the whole page; nil for a vector format
	// A place v is drawn at origin + scale × (v - corner).
	origin        vg.Point
	corner, scale [2]float64
}

func newSurface(ctx context.Context, data draw.Canvas, pixels *image.RGBA, axes *gonum.Plot, yDown bool) *surface {
	s := &surface{Canvas: data, ctx: ctx, pixels: pixels, origin: data.Min, corner: [2]float64{axes.X.Min, axes.Y.Min}}
	s.scale = [2]float64{float64(data.Size().X) / (axes.X.Max - axes.X.Min), float64(data.Size().Y) / (axes.Y.Max - axes.Y.Min)}
	if yDown {
		s.origin.Y, s.scale[1] = data.Max.Y, -s.scale[1]
	}
	return s
}

func (s *surface) at(v scene.Vec) vg.Point {
	return s.origin.Add(vg.Point{X: vg.Length(s.scale[0] * (v[0] - s.corner[0])), Y: vg.Length(s.scale[1] * (v[1] - s.corner[1]))})
}

// stopped reports, at every so many steps of a loop, whether to give up.
func (s *surface) stopped(step int) bool { return step%1024 == 0 && s.ctx.Err() != nil }

// A raster is the pixels over a surface.
type raster struct {
	*image.RGBA
	top vg.Length // of the page
}

// at returns the pixel coordinates of a point of the page.
func (r raster) at(p vg.Point) (x, y float64) {
	return float64(p.X / pixel), float64((r.top - p.Y) / pixel)
}

// paint lets body set pixels: those of the page, or of an image that is then laid on it.
func (s *surface) paint(body func(raster)) {
	r := raster{top: s.Max.Y + margin}
	if s.pixels != nil {
		r.top = vg.Length(s.pixels.Rect.Dy()) * pixel
	}
	left, bottom := r.at(s.Min)
	right, top := r.at(s.Max)
	const spill = 4 // pixels that a dot may reach past the axes
	area := image.Rect(int(left), int(top), int(right), int(bottom)).Inset(-spill)
	if s.pixels != nil {
		r.RGBA = s.pixels.SubImage(area).(*image.RGBA)
		body(r)
		return
	}
	r.RGBA = image.NewRGBA(area)
	body(r)
	s.DrawImage(vg.Rectangle{
		Min: vg.Point{X: vg.Length(area.Min.X) * pixel, Y: r.top - vg.Length(area.Max.Y)*pixel},
		Max: vg.Point{X: vg.Length(area.Max.X) * pixel, Y: r.top - vg.Length(area.Min.Y)*pixel},
	}, r.RGBA)
}

// around returns the pixels of r within reach of x, y.
func (r raster) around(x, y, reach float64) image.Rectangle {
	return image.Rect(int(x-reach), int(y-reach), int(x+reach)+1, int(y+reach)+1).Intersect(r.Rect)
}

// blend lays a colour over a pixel, of which it covers the given share.
func (r raster) blend(x, y int, c color.RGBA, cover float64) {
	share := uint32(cover * 256)
	rest := 256 - share*uint32(c.A)/255
	p := r.Pix[r.PixOffset(x, y):][:4]
	p[0] = uint8((uint32(c.R)*share + uint32(p[0])*rest) >> 8)
	p[1] = uint8((uint32(c.G)*share + uint32(p[1])*rest) >> 8)
	p[2] = uint8((uint32(c.B)*share + uint32(p[2])*rest) >> 8)
	p[3] = uint8(255 - (255-uint32(p[3]))*rest>>8)
}

// disc draws a smooth-edged dot.
func (r raster) disc(x, y, radius float64, c color.RGBA) {
	edge := radius + 0.5
	area := r.around(x, y, radius)
	for py := area.Min.Y; py < area.Max.Y; py++ {
		for px := area.Min.X; px < area.Max.X; px++ {
			dx, dy := float64(px)+0.5-x, float64(py)+0.5-y
			if cover := edge - math.Sqrt(dx*dx+dy*dy); cover >= 1 {
				r.blend(px, py, c, 1)
			} else if cover > 0 {
				r.blend(px, py, c, cover)
			}
		}
	}
}
