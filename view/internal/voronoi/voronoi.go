// Package voronoi finds the cells that pictures of an embedding's faults shade.
package voronoi

import (
	"context"
	"math"

	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/internal/segment"
	"github.com/skeleton/skeleton/view/internal/scene"
)

const (
	// sides is the number of sides of the polygon that bounds each cell.
	sides = 16
	// slack is how far past a border a corner may be by rounding, as a share of reach.
	slack = 1e-9
)

// Reach returns a bound on the cells of sites that leaves large gaps empty.
func Reach(sites []scene.Vec) float64 {
	var box scene.Box
	box.Add(sites...)
	size := box.Size()
	side := max(math.Sqrt(size[0]*size[1]), max(size[0], size[1])/4)
	if side == 0 {
		return 1
	}
	return side * min(0.25, 1.6/math.Sqrt(float64(len(sites))))
}

// Cells returns, for each site, the convex polygon of the places in the plane
// that have no nearer site and are within about reach. Equal sites share a cell.
func Cells(ctx context.Context, workers int, sites []scene.Vec, reach float64) ([][]scene.Vec, error) {
	// Working near the origin keeps the rounding small beside the cells.
	flat, dots := make([]float64, 0, 2*len(sites)), make([][2]int32, len(sites))
	for i, v := range sites {
		flat, dots[i] = append(flat, (v[0]-sites[0][0])/reach, (v[1]-sites[0][1])/reach), [2]int32{int32(i), int32(i)}
	}
	index := segment.NewIndex(2, flat, dots)
	cells := make([][]scene.Vec, len(sites))
	return cells, parallel.For(ctx, workers, len(sites), 64, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			for _, c := range cell(index, flat, i) {
				cells[i] = append(cells[i], scene.Vec{sites[i][0] + reach*c.at[0], sites[i][1] + reach*c.at[1]})
			}
		}
	})
}

// A corner is a vertex of a cell, relative to its site.
type corner struct {
	at      scene.Vec
	settled bool // no other site is nearer
}

// cell cuts a polygon down until each corner is nearest to the site. A cell is
// convex, so then all of it is.
func cell(index *segment.Index, flat []float64, site int) []corner {
	corners := make([]corner, sides)
	for k := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(k) / sides)
		corners[k].at = scene.Vec{cos, sin}
	}
	x, y, query := flat[2*site], flat[2*site+1], make([]float64, 2)
	for k := 0; k < len(corners); k++ {
		c := &corners[k]
		if c.settled {
			continue
		}
		c.settled = true
		query[0], query[1] = x+c.at[0], y+c.at[1]
		rival, _, _ := index.Nearest(query)
		if other := (scene.Vec{flat[2*rival] - x, flat[2*rival+1] - y}); beyond(c.at, other) > slack*math.Hypot(other[0], other[1]) {
			corners, k = cut(corners, other), -1
		}
	}
	return corners
}

// beyond is positive if v is nearer to other than to the origin.
func beyond(v, other scene.Vec) float64 {
	return (v[0]-other[0]/2)*other[0] + (v[1]-other[1]/2)*other[1]
}

// cut returns the part of a polygon that is nearer to the origin than to other.
func cut(corners []corner, other scene.Vec) []corner {
	kept := make([]corner, 0, len(corners)+1)
	for k, a := range corners {
		b := corners[(k+1)%len(corners)]
		from, to := beyond(a.at, other), beyond(b.at, other)
		if from <= 0 {
			kept = append(kept, a)
		}
		if from < 0 && to > 0 || from > 0 && to < 0 {
			kept = append(kept, corner{at: scene.Between(a.at, b.at, from/(from-to))})
		}
	}
	return kept
}
