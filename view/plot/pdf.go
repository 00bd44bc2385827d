package plot

import (
	"image"
	"image/color"
	"image/draw"
	"regexp"
	"strings"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
)

func pdfPage(w, h vg.Length) page {
	// Spaces in place of the time of writing keep the file's offsets right.
	dates := regexp.MustCompile(`/(Creation|Mod)Date \(D:\d+\)`)
	return vectorPage(pdfCanvas{vgpdf.New(w, h)}, func(file string) string {
		return dates.ReplaceAllStringFunc(file, func(date string) string { return strings.Repeat(" ", len(date)) })
	})
}

// A pdfCanvas draws images and text as the canvases of the other formats do.
type pdfCanvas struct{ *vgpdf.Canvas }

// DrawImage undoes what vgpdf does to an image: it turns it upside down, and
// gives it the opacity of the last colour.
func (c pdfCanvas) DrawImage(area vg.Rectangle, img image.Image) {
	c.SetColor(color.Black)
	c.Canvas.DrawImage(area, upsideDown(img))
}

func upsideDown(img image.Image) *image.RGBA {
	bounds := img.Bounds()
	flipped := image.NewRGBA(image.Rectangle{Max: bounds.Size()})
	for y := range bounds.Dy() {
		draw.Draw(flipped, image.Rect(0, y, bounds.Dx(), y+1), img, image.Pt(bounds.Min.X, bounds.Max.Y-1-y), draw.Src)
	}
	return flipped
}

// FillString draws the outlines of text that is not in Windows-1252, which is
// all that vgpdf can write.
func (c pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	if encoded, err := charmap.Windows1252.NewEncoder().String(text); err == nil {
		c.Canvas.FillString(face, at, encoded)
		return
	}
	for _, r := range text {
		if path := outline(face, at, r); len(path) > 0 {
			c.Fill(path)
		}
		at.X += face.Width(string(r))
	}
}

// outline returns the shape of a letter, or nil if it has none.
func outline(face font.Face, at vg.Point, letter rune) (path vg.Path) {
	const em = 1024
	index, err := face.Face.GlyphIndex(nil, letter)
	if err != nil {
		return nil
	}
	segments, err := face.Face.LoadGlyph(nil, index, em, nil)
	if err != nil {
		return nil
	}
	point := func(p fixed.Point26_6) vg.Point {
		return at.Add(vg.Point{X: vg.Length(p.X), Y: -vg.Length(p.Y)}.Scale(face.Font.Size / em))
	}
	var pen vg.Point
	for _, s := range segments {
		from := pen
		switch pen = point(s.Args[0]); s.Op {
		case sfnt.SegmentOpMoveTo:
			path.Move(pen)
		case sfnt.SegmentOpLineTo:
			path.Line(pen)
		default: // a TrueType curve is quadratic, and PDF has only cubics
			control := pen.Scale(2.0 / 3)
			pen = point(s.Args[1])
			path.CubeTo(control.Add(from.Scale(1.0/3)), control.Add(pen.Scale(1.0/3)), pen)
		}
	}
	return path
}
