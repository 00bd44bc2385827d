package kdtree

import (
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

const (
	// sketchExtent is the largest coordinate in a sketch. Squared distances then
	// neither overflow float32 nor, above tinyLength, underflow.
	sketchExtent = 1 << 32
	tinyLength   = 0x1p-50
	// maxNorm is the furthest from the centre that a query may lie in a sketch.
	maxNorm = 1 << 60
	// roundoff is twice the largest relative error of one float32 operation.
	roundoff = 0x1p-23
)

// A sketch is the tree in float32, centred and scaled.
//
// Let d be the true distance from a query q to a row, in the sketch's units, and
// s what a kernel makes of it. Rounding moves each end by its norm times
// roundoff/2, and the row's norm is at most |q|+d. The sum then rounds once for
// each axis. So s ≤ grow*d + blur(q) and d ≤ grow*(s + blur(q)).
type sketch struct {
	centre []float64
	scale  float64
	grow   float64
	rows   []float32 // by position, filled up to a whole kernel.Step with NaN
	boxes  []float32
}

func (s *sketch) place(x float64, axis int) float32 { return float32((x - s.centre[axis]) * s.scale) }

func (t *Tree) drawSketch(ctx context.Context, workers int) error {
	s, n, extent := &t.sketch, len(t.rows), 1e-280
	s.centre = make([]float64, t.dim)
	for a := range s.centre {
		var sample [9]float64 // a median, so that outliers cost others no precision
		for i := range sample {
			sample[i] = t.at(int32(scatter(i+1, n)))[a]
		}
		slices.Sort(sample[:])
		s.centre[a], extent = sample[len(sample)/2], max(extent, t.boxes[2*a+1]-t.boxes[2*a])
	}
	roundings := float64(t.dim)
	if t.metric != metric.Manhattan {
		roundings /= 2 // a square root halves the error
	}
	s.scale, s.grow = sketchExtent/extent, math.Exp((roundings+16)*roundoff/2)
	s.boxes = make([]float32, len(t.boxes))
	for start := 0; start < len(t.boxes); start += 2 * t.dim {
		for end, x := range t.boxes[start:][:2*t.dim] {
			s.boxes[start+end] = s.place(x, end/2)
		}
	}
	s.rows = make([]float32, wholeSteps(n)*t.dim)
	for i := n * t.dim; i < len(s.rows); i++ {
		s.rows[i] = float32(math.NaN())
	}
	return parallel.For(ctx, workers, n, t.grain(), func(_, lo, hi int) {
		dim, centre, scale := t.dim, s.centre, s.scale
		for position := lo; position < hi; position++ {
			placed, point := s.rows[position*dim:][:len(centre)], t.at(int32(position))[:len(centre)]
			for a, origin := range centre {
				placed[a] = float32((point[a] - origin) * scale)
			}
		}
	})
}

// norm returns the Cartesian distance from the centre of the sketch to point.
func (t *Tree) norm(point []float64) float64 {
	if t.metric == metric.Manhattan {
		return t.metric.Distance(point, t.sketch.centre)
	}
	return math.Sqrt(kernel.SquaredDistance(point, t.sketch.centre))
}

// blur bounds the error that rounding coordinates adds to a distance from
// query, in the sketch's units. It is +Inf if query is too far out to be placed.
func (t *Tree) blur(query []float64) float64 {
	norm := t.norm(query) * t.sketch.scale
	if norm > maxNorm {
		return math.Inf(1)
	}
	return t.sketch.grow * (norm*roundoff + tinyLength)
}

// limit returns a panel limit that passes every row within distance of a query.
func (t *Tree) limit(distance, blur float64) float32 {
	reach := t.sketch.grow*t.sketch.scale*t.chord(distance) + blur
	return float32(min(reach*reach, math.MaxFloat32))
}

// wholeSteps rounds a number of rows up to what a kernel takes.
func wholeSteps(rows int) int { return ceilDiv(rows, kernel.Step) * kernel.Step }
