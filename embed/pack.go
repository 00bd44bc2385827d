package embed

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// typicalEdge returns the root mean square length in y of the edges of g. It
// stops short if ctx is done.
func typicalEdge(ctx context.Context, g *neighbors.Graph, y dense.Matrix) float64 {
	sum := 0.0
	for i := 0; i < g.Len() && ctx.Err() == nil; i++ {
		for _, j := range g.Neighbors(i) {
			sum += kernel.SquaredDistance(y.Row(i), y.Row(int(j)))
		}
	}
	return math.Sqrt(ratio(sum, float64(2*g.NumEdges())))
}

// pack moves the pieces of y onto shelves, tallest first, so that their boxes
// fill a rough square and are further apart than two edges.
func pack(y dense.Matrix, pieces [][]int32, edge float64) {
	type box struct {
		rows      []int32
		low, size [2]float64
	}
	axes, boxes, largest := min(2, y.Cols), make([]box, len(pieces)), 0.0
	for i, rows := range pieces {
		boxes[i].rows = rows
		for axis := range axes {
			low, high := math.Inf(1), math.Inf(-1)
			for _, row := range rows {
				x := y.Row(int(row))[axis]
				low, high = min(low, x), max(high, x)
			}
			boxes[i].low[axis], boxes[i].size[axis] = low, high-low
			largest = max(largest, high-low)
		}
	}
	gap, area := cmp.Or(max(2*edge, 0.25*largest/math.Sqrt(float64(len(pieces)))), 1), 0.0
	gap = max(gap, 2*metric.MinMagnitude) // the pieces may be far smaller than the input
	for _, b := range boxes {
		area += (b.size[0] + gap) * (b.size[1] + gap)
	}
	width := 1.2 * math.Sqrt(area)
	slices.SortFunc(boxes, func(a, b box) int {
		return cmp.Or(cmp.Compare(b.size[1], a.size[1]), cmp.Compare(a.rows[0], b.rows[0]))
	})
	var corner [2]float64
	top := 0.0
	for _, b := range boxes {
		if axes == 2 && corner[0] > 0 && corner[0]+b.size[0] > width {
			corner = [2]float64{0, top}
		}
		for _, row := range b.rows {
			for axis := range axes {
				y.Row(int(row))[axis] += corner[axis] - b.low[axis]
			}
		}
		corner[0] += b.size[0] + gap
		top = max(top, corner[1]+b.size[1]+gap)
	}
}
