package plot

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A page is a canvas in one format.
type page struct {
	canvas vg.Canvas
	pixels *image.RGBA // nil for a vector format
	write  func(io.Writer) error
}

func pngPage(w, h vg.Length) page {
	canvas := vgimg.NewWith(vgimg.UseWH(w, h), vgimg.UseDPI(dpi))
	pixels := canvas.Image().(*image.RGBA)
	return page{canvas, pixels, func(w io.Writer) error {
		return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, pixels)
	}}
}

func svgPage(w, h vg.Length) page {
	// vgsvg has mitred corners, names a font that few have, and calls its PNGs JPEGs.
	// Text cannot match these, as its brackets and quotes are escaped.
	return vectorPage(vgsvg.New(w, h), strings.NewReplacer(
		`<svg `, `<svg stroke-linejoin="round" `,
		`style="font-family:Liberation Sans;`, `style="font-family:Liberation Sans,Arial,Helvetica,sans-serif;`,
		`href="data:image/jpg`, `href="data:image/png`,
	).Replace)
}

// vectorPage returns a white page, whose file goes through mend.
func vectorPage(canvas vg.CanvasWriterTo, mend func(string) string) page {
	whole := draw.New(canvas)
	whole.SetColor(color.White)
	whole.Fill(whole.Rectangle.Path())
	return page{canvas: canvas, write: func(w io.Writer) error {
		var file bytes.Buffer
		if _, err := canvas.WriteTo(&file); err != nil {
			return err
		}
		_, err := io.WriteString(w, mend(file.String()))
		return err
	}}
}
