package principal

import (
	"context"
	"math"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
)

// A smoother regresses rows on their places, gathered in a bin at each vertex.
// Places and widths are in steps between vertices.
type smoother struct {
	closed bool
	width  float64
	// margin is how many vertices at each end go straight on. The rows thin out
	// there, and a free end would curl round to follow the last few.
	margin int
	bins   []bin
	sums   dense.Matrix // of the rows in each bin
}

type bin struct{ count, offsets float64 }

func newSmoother(edges int, closed bool, width float64, dim int) *smoother {
	if !closed {
		edges++
	}
	return &smoother{closed, width, 0, make([]bin, edges), dense.New(edges, dim)}
}

func (s *smoother) add(place float64, row []float64) {
	nearest := math.Round(place)
	i := int(nearest) % len(s.bins)
	s.bins[i].count++
	s.bins[i].offsets += place - nearest
	kernel.AddScaled(s.sums.Row(i), 1, row)
}

// fit returns the regression at each vertex. Across a gap in the rows, the
// window widens until it holds enough to fix a line.
func (s *smoother) fit(ctx context.Context) (dense.Matrix, error) {
	vertices := dense.New(len(s.bins), s.sums.Cols)
	for v := range s.bins {
		if err := ctx.Err(); err != nil {
			return vertices, err
		}
		for width := s.width; !s.regress(vertices.Row(v), v, width); {
			width *= 1.5
		}
	}
	return vertices, nil
}

// regress sets dst to the line fitted around vertex v, if the window allows it.
func (s *smoother) regress(dst []float64, v int, width float64) bool {
	n := len(s.bins)
	centre := min(max(v, s.margin), n-1-s.margin)
	window := func(visit func(i int, offset, weight float64)) {
		reach := int(min(4*width, float64(n)))
		lo, hi := max(-reach, -centre), min(reach, n-1-centre)
		if s.closed {
			lo, hi = -min(reach, (n-1)/2), min(reach, n/2)
		}
		for d := lo; d <= hi; d++ {
			if i := (centre + d + n) % n; s.bins[i].count > 0 {
				offset := float64(d) + s.bins[i].offsets/s.bins[i].count
				visit(i, offset, math.Exp(-offset*offset/(2*width*width)))
			}
		}
	}
	var total, mean, variance float64
	window(func(i int, offset, weight float64) {
		weight *= s.bins[i].count
		total, mean, variance = total+weight, mean+weight*offset, variance+weight*offset*offset
	})
	mean /= total
	variance = variance/total - mean*mean
	fixed := total >= 1 && 4*variance > mean*mean && variance > 0
	if !fixed && width < float64(4*n) {
		return false
	}
	window(func(i int, offset, weight float64) {
		if fixed {
			weight *= 1 + (float64(v-centre)-mean)*(offset-mean)/variance
		}
		kernel.AddScaled(dst, weight/total, s.sums.Row(i))
	})
	return true
}
