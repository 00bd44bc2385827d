package principal

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/metric"
)

// A raster is a binary image. It stores only the pixels that were ever set, so
// the empty space between them costs nothing.
type raster struct {
	keys   []int64    // y*side + x of each pixel, rising
	ring   [][8]int32 // the neighbours of each pixel, in turn from the right
	set    []bool     // the last stands for every pixel that is not stored
	origin [2]float64 // of pixel (0, 0)
	cell   float64
}

// side is the width and height of every raster. Its last column is blank.
const side = 1 << 31

// newRaster sets the pixel nearest to each of some 2-D points.
func newRaster(points *metric.Points, cell float64) (*raster, error) {
	r := &raster{origin: [2]float64(points.Row(0)), cell: cell, keys: make([]int64, points.Len())}
	for i, x := range points.Flat() {
		r.origin[i%2] = min(r.origin[i%2], x)
	}
	for row := range r.keys {
		p := points.Row(row)
		x, y := math.Round((p[0]-r.origin[0])/cell), math.Round((p[1]-r.origin[1])/cell)
		if !(max(x, y) < side-1) {
			return nil, fmt.Errorf("%w: row %d lies over %d cells of %g from the others; make Cell larger", metric.ErrTooLarge, row, side-2, cell)
		}
		r.keys[row] = int64(y)*side + int64(x)
	}
	slices.Sort(r.keys)
	r.keys = slices.Compact(r.keys)
	n := len(r.keys)
	r.ring, r.set = make([][8]int32, n), append(slices.Repeat([]bool{true}, n), false)
	for i, step := range [8]int64{1, side + 1, side, side - 1, -1, -side - 1, -side, -side + 1} {
		other := 0
		for pixel, key := range r.keys {
			for other < n && r.keys[other] < key+step {
				other++
			}
			if r.ring[pixel][i] = int32(n); other < n && r.keys[other] == key+step {
				r.ring[pixel][i] = int32(other)
			}
		}
	}
	return r, nil
}

// thin peels the image from each side in turn, down to lines one pixel wide with
// the same components and holes. A pixel that has been tried from all four is left
// alone until a neighbour goes.
func (r *raster) thin(ctx context.Context) error {
	sides := [...]int{0, 4, 2, 6}
	tries, waiting := slices.Repeat([]int{len(sides)}, len(r.keys)), make([]int32, len(r.keys))
	for pixel := range waiting {
		waiting[pixel] = int32(pixel)
	}
	var exposed []int32
	for pass := 0; len(waiting) > 0; pass++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		exposed = exposed[:0]
		waiting = slices.DeleteFunc(waiting, func(pixel int32) bool {
			if !r.set[r.ring[pixel][sides[pass%len(sides)]]] && r.spare(pixel) {
				exposed = append(exposed, pixel)
				return true
			}
			tries[pixel]--
			return tries[pixel] == 0
		})
		for _, pixel := range exposed { // Rosenfeld: those of one side can all go at once
			r.set[pixel] = false
		}
		for _, pixel := range exposed {
			for _, other := range r.ring[pixel] {
				if !r.set[other] {
					continue
				}
				if tries[other] == 0 {
					waiting = append(waiting, other)
				}
				tries[other] = len(sides)
			}
		}
	}
	return nil
}

// spare reports whether a pixel is neither the end of a line nor needed to
// connect its neighbours, by Yokoi's connectivity number.
func (r *raster) spare(pixel int32) bool {
	ring, neighbours, pieces := &r.ring[pixel], 0, 0
	for i, other := range ring {
		if r.set[other] {
			neighbours++
		} else if i%2 == 0 && (r.set[ring[i+1]] || r.set[ring[(i+2)%8]]) {
			pieces++
		}
	}
	return pieces == 1 && neighbours > 1
}

// frame joins the pixels that share a side, or a corner that cannot be walked
// round. A pixel on its own is joined to itself.
func (r *raster) frame() *frame {
	var vertices []float64
	vertex := make([]int32, len(r.keys))
	for pixel, key := range r.keys {
		if r.set[pixel] {
			vertex[pixel] = int32(len(vertices) / 2)
			vertices = append(vertices, r.origin[0]+r.cell*float64(key%side), r.origin[1]+r.cell*float64(key/side))
		}
	}
	f := &frame{vertices: dense.View(vertices, 2)}
	for pixel, ring := range r.ring {
		if !r.set[pixel] {
			continue
		}
		alone := true
		for i, other := range ring {
			alone = alone && !r.set[other]
			if i < 4 && r.set[other] && (i%2 == 0 || !r.set[ring[i-1]] && !r.set[ring[i+1]]) {
				f.edges = append(f.edges, [2]int32{vertex[pixel], vertex[other]})
			}
		}
		if alone {
			f.edges = append(f.edges, [2]int32{vertex[pixel], vertex[pixel]})
		}
	}
	return f
}
