package principal

import (
	"context"
	"math"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/metric"
)

// A raster is a binary image with a blank border.
type raster struct {
	set    []bool
	pixels []int // those that are set
	width  int
	origin [2]float64 // of pixel 0
	cell   float64
}

// newRaster sets the pixel nearest to each of some 2-D points.
func newRaster(points *metric.Points, cell float64, memoryLimit int64) (*raster, error) {
	low, high := [2]float64(points.Row(0)), [2]float64(points.Row(0))
	for i, x := range points.Flat() {
		low[i%2], high[i%2] = min(low[i%2], x), max(high[i%2], x)
	}
	width, height := math.Round((high[0]-low[0])/cell)+3, math.Round((high[1]-low[1])/cell)+3
	if err := limit.Table(width, height/8, memoryLimit, "make Cell larger"); err != nil {
		return nil, err
	}
	r := &raster{set: make([]bool, int(width*height)), width: int(width), origin: [2]float64{low[0] - cell, low[1] - cell}, cell: cell}
	for row := range points.Len() {
		p := points.Row(row)
		r.set[int(math.Round((p[0]-low[0])/cell))+1+r.width*(int(math.Round((p[1]-low[1])/cell))+1)] = true
	}
	for pixel, set := range r.set {
		if set {
			r.pixels = append(r.pixels, pixel)
		}
	}
	return r, nil
}

// ring returns the steps to the eight neighbours of a pixel, in turn.
func (r *raster) ring() [8]int {
	w := r.width
	return [8]int{1, w + 1, w, w - 1, -1, -w - 1, -w, -w + 1}
}

// thin peels the image from each side in turn, down to lines one pixel wide with
// the same components and holes.
func (r *raster) thin(ctx context.Context) error {
	ring := r.ring()
	var exposed []int
	for before := 0; before != len(r.pixels); {
		before = len(r.pixels)
		for _, side := range [4]int{ring[0], ring[4], ring[2], ring[6]} {
			if err := ctx.Err(); err != nil {
				return err
			}
			exposed = exposed[:0]
			for _, pixel := range r.pixels {
				if r.set[pixel] && !r.set[pixel+side] && r.spare(pixel) {
					exposed = append(exposed, pixel)
				}
			}
			for _, pixel := range exposed { // Rosenfeld: those of one side can all go at once
				r.set[pixel] = false
			}
		}
		left := r.pixels[:0]
		for _, pixel := range r.pixels {
			if r.set[pixel] {
				left = append(left, pixel)
			}
		}
		r.pixels = left
	}
	return nil
}

// spare reports whether a pixel is neither the end of a line nor needed to
// connect its neighbours, by Yokoi's connectivity number.
func (r *raster) spare(pixel int) bool {
	ring, neighbours, pieces := r.ring(), 0, 0
	for i, step := range ring {
		if r.set[pixel+step] {
			neighbours++
		} else if i%2 == 0 && (r.set[pixel+ring[i+1]] || r.set[pixel+ring[(i+2)%8]]) {
			pieces++
		}
	}
	return pieces == 1 && neighbours > 1
}

// frame joins the pixels that share a side, or a corner that cannot be walked
// round. A pixel on its own is joined to itself.
func (r *raster) frame() *frame {
	f, vertex := &frame{vertices: dense.New(len(r.pixels), 2)}, make(map[int]int32, len(r.pixels))
	for v, pixel := range r.pixels {
		vertex[pixel] = int32(v)
		copy(f.vertices.Row(v), []float64{r.origin[0] + r.cell*float64(pixel%r.width), r.origin[1] + r.cell*float64(pixel/r.width)})
	}
	ring := r.ring()
	for v, pixel := range r.pixels {
		alone := true
		for i, step := range ring {
			alone = alone && !r.set[pixel+step]
			if i < 4 && r.set[pixel+step] && (i%2 == 0 || !r.set[pixel+ring[i-1]] && !r.set[pixel+ring[i+1]]) {
				f.edges = append(f.edges, [2]int32{int32(v), vertex[pixel+step]})
			}
		}
		if alone {
			f.edges = append(f.edges, [2]int32{int32(v), int32(v)})
		}
	}
	return f
}
