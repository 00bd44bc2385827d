package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/formattest"
	"github.com/skeleton/skeleton/metric"
)

// drawing is 5 by 4 pixels, with ink at (1, 1) and (3, 2).
func drawing(img draw.Image, paper, ink color.Color) string {
	draw.Draw(img, img.Bounds(), image.NewUniform(paper), image.Point{}, draw.Src)
	img.Set(1, 1, ink)
	img.Set(3, 2, ink)
	var b bytes.Buffer
	png.Encode(&b, img)
	return b.String()
}

// claiming returns a PNG whose header states another size.
func claiming(file string, side uint32) string {
	chunk := file[12:16] + formattest.Pack(binary.BigEndian, side, side) + file[24:29]
	return file[:12] + chunk + formattest.Pack(binary.BigEndian, crc32.ChecksumIEEE([]byte(chunk))) + file[33:]
}

// photograph is a JPEG of 16 by 8 pixels with ink at (2, 1), under an orientation.
func photograph(orientation uint16) string {
	img := image.NewGray(image.Rect(0, 0, 16, 8))
	img.Set(2, 1, color.White)
	var b bytes.Buffer
	jpeg.Encode(&b, img, &jpeg.Options{Quality: 100})
	exif := "Exif\x00\x00II*\x00" + formattest.Pack(binary.LittleEndian, uint32(8), []uint16{1, 0x112, 3, 1, 0, orientation, 0})
	return "\xff\xd8\xff\xe1" + formattest.Pack(binary.BigEndian, uint16(2+len(exif))) + exif + b.String()[2:]
}

var (
	small = image.Rect(0, 0, 5, 4)
	ink   = []float64{1, 1, 3, 2}
	plain = drawing(image.NewGray(small), color.White, color.Black)
)

var cases = []formattest.Case{
	{Name: "black on white", File: plain, Columns: "x,y", Values: ink},
	{Name: "white on black", File: drawing(image.NewGray(small), color.Black, color.White), Values: ink},
	{Name: "pencil on grey", File: drawing(image.NewGray(small), color.Gray{Y: 200}, color.Gray{Y: 170}), Values: ink},
	{Name: "dim 16 bits", File: drawing(image.NewGray16(small), color.Gray16{Y: 10}, color.Gray16{Y: 90}), Values: ink},
	{Name: "black on nothing", File: drawing(image.NewNRGBA(small), color.Transparent, color.Black), Values: ink},
	{Name: "white on nothing", File: drawing(image.NewNRGBA(small), color.Transparent, color.White), Values: ink},
	{Name: "upright", File: photograph(1), Values: []float64{2, 1}},
	{Name: "mirrored", File: photograph(2), Values: []float64{13, 1}},
	{Name: "upside down", File: photograph(3), Values: []float64{13, 6}},
	{Name: "to turn clockwise", File: photograph(6), Values: []float64{6, 2}},
	{Name: "to turn anticlockwise", File: photograph(8), Values: []float64{1, 13}},
	{Name: "blank", File: drawing(image.NewGray(small), color.White, color.White), Err: metric.ErrEmpty},
	{Name: "blank and dark", File: drawing(image.NewGray(small), color.Black, color.Black), Err: metric.ErrEmpty},
	{Name: "nothing that dark", File: drawing(image.NewGray(small), color.White, color.Gray{Y: 170}), Options: frame.Options{Pixels: frame.Dark, Threshold: 0.5}, Err: metric.ErrEmpty},
	{Name: "false claim", File: claiming(plain, 10_000), Err: frame.ErrMalformed, Message: "cannot hold"},
	{Name: "over the limit", File: claiming(plain, 100_000), Err: metric.ErrTooLarge},
	{Name: "cut short", File: plain[:50], Err: frame.ErrMalformed},
}

func TestEdgePixelsRingADisc(t *testing.T) {
	img := image.NewGray(image.Rect(0, 0, 100, 100))
	for i := range img.Pix {
		if img.Pix[i] = 60; math.Hypot(float64(i%100-50), float64(i/100-50)) < 30 {
			img.Pix[i] = 120
		}
	}
	points, err := Points(t.Context(), img, frame.Options{Pixels: frame.EdgePixels})
	if err != nil {
		t.Fatal(err)
	}
	sectors := map[int]bool{}
	for p := range slices.Chunk(points.Flat(), 2) {
		if r := math.Hypot(p[0]-49.5, p[1]-49.5); math.Abs(r-30) > 3 {
			t.Fatalf("the pixel %v is at radius %v", p, r)
		}
		sectors[int(math.Floor(math.Atan2(p[1]-49.5, p[0]-49.5)/math.Pi*36))] = true
	}
	if len(sectors) != 72 {
		t.Errorf("the edge reaches %d of 72 sectors", len(sectors))
	}
}

func TestRead(t *testing.T) { formattest.Run(t, Read, cases) }

func FuzzRead(f *testing.F) { formattest.Fuzz(f, Read, cases) }
