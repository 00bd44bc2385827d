package picture

import (
	"context"
	"image"
	"image/draw"
	"math"

	"github.com/skeleton/skeleton/internal/parallel"
)

// A plane has a level from 0 to 1 for each pixel. What makes one stops early if
// its context is done, and leaves the caller to notice.
type plane struct {
	width, height int
	levels        []float32
}

func newPlane(width, height int) plane { return plane{width, height, make([]float32, width*height)} }

func (p plane) row(y int) []float32 { return p.levels[y*p.width : (y+1)*p.width] }

func (p plane) eachRow(ctx context.Context, workers int, body func(worker, y int)) {
	_ = parallel.For(ctx, workers, p.height, max(1, 1<<16/p.width), func(worker, lo, hi int) {
		for y := lo; y < hi; y++ {
			body(worker, y)
		}
	})
}

// greyLevels returns the luma of each pixel. What is transparent shows white or,
// behind a drawing that is itself nearly white, black.
func greyLevels(ctx context.Context, img image.Image, workers int) plane {
	bounds := img.Bounds()
	p, opacity := newPlane(bounds.Dx(), bounds.Dy()), newPlane(bounds.Dx(), bounds.Dy())
	strips := make([]*image.RGBA, parallel.Workers(workers))
	p.eachRow(ctx, workers, func(worker, y int) {
		row, alphas := p.row(y), opacity.row(y)
		if deep, ok := img.(*image.Gray16); ok { // A microscope may use only the low bits.
			for x := range row {
				row[x], alphas[x] = float32(deep.Gray16At(bounds.Min.X+x, bounds.Min.Y+y).Y)/0xffff, 1
			}
			return
		}
		if strips[worker] == nil {
			strips[worker] = image.NewRGBA(image.Rect(0, 0, p.width, 1))
		}
		strip := strips[worker]
		draw.Draw(strip, strip.Rect, img, bounds.Min.Add(image.Pt(0, y)), draw.Src)
		for x := range row {
			pixel := strip.Pix[4*x : 4*x+4]
			row[x] = float32(299*int(pixel[0])+587*int(pixel[1])+114*int(pixel[2])) / 255000
			alphas[x] = float32(pixel[3]) / 255
		}
	})
	var light, opaque float64
	for i, level := range p.levels {
		light, opaque = light+float64(level), opaque+float64(opacity.levels[i])
	}
	if light < 0.9*opaque {
		for i, alpha := range opacity.levels {
			p.levels[i] += 1 - alpha
		}
	}
	return p
}

// blurred returns p under a Gaussian blur of one pixel, or of a thousandth of
// the picture's size if that is more, so that grain makes no edges.
func (p plane) blurred(ctx context.Context, workers int) plane {
	sigma := max(1, math.Sqrt(float64(len(p.levels)))/1000)
	reach := int(math.Ceil(3 * sigma))
	weights, sum := make([]float32, 2*reach+1), float32(0)
	for i := range weights {
		z := float64(i-reach) / sigma
		weights[i] = float32(math.Exp(-z * z / 2))
		sum += weights[i]
	}
	blurred := newPlane(p.width, p.height)
	scratch := make([][]float32, parallel.Workers(workers))
	p.eachRow(ctx, workers, func(worker, y int) {
		// Blur downwards into a row with margins, then along that row.
		padded := append(scratch[worker][:0], make([]float32, p.width+2*reach)...)
		scratch[worker] = padded
		for i, weight := range weights {
			addScaled(padded[reach:], weight/sum, p.row(min(max(y+i-reach, 0), p.height-1)))
		}
		for i := range reach {
			padded[i], padded[reach+p.width+i] = padded[reach], padded[reach+p.width-1]
		}
		for i, weight := range weights {
			addScaled(blurred.row(y), weight/sum, padded[i:i+p.width])
		}
	})
	return blurred
}

func addScaled(dst []float32, weight float32, src []float32) {
	dst = dst[:len(src)]
	for i, x := range src {
		dst[i] += float32(weight * x) // The conversion keeps every processor from fusing the two.
	}
}

// roberts replaces each level with the size of the differences across the two
// diagonals of the square to its lower right.
func (p plane) roberts() plane {
	for y := range p.height {
		row, below := p.row(y), p.row(min(y+1, p.height-1))
		for x := range row {
			right := min(x+1, p.width-1)
			a, b := float64(row[x]-below[right]), float64(row[right]-below[x])
			row[x] = float32(math.Sqrt((a*a + b*b) / 2))
		}
	}
	return p
}
