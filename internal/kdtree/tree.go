// Package kdtree is a flat k-d tree over metric.Points, for every metric.
//
// A [Searcher] takes queries sixteen at a time. It sifts rows in float32, with
// room for the worst rounding error, and measures those that are left as the
// points themselves do. So results are exact, whatever the processor.
package kdtree

import (
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

// A Tree gives each row a position, its place among the leaves. It is safe for concurrent use.
type Tree struct {
	layout
	metric    metric.Metric
	positions []int32   // of each row
	ordered   []float64 // the rows by position, if they are narrow
	boxes     []float64 // for each node, the low and the high end of each axis
	sketch    sketch
}

// New builds a tree in O(n log n) time. It keeps p.
func New(ctx context.Context, p *metric.Points, workers int) (*Tree, error) {
	t := &Tree{layout: newLayout(p), metric: p.Metric()}
	if err := t.arrange(ctx, workers); err != nil {
		return nil, err
	}
	if err := t.gather(ctx, workers); err != nil {
		return nil, err
	}
	if err := t.measureBoxes(ctx, workers); err != nil {
		return nil, err
	}
	if err := t.drawSketch(ctx, workers); err != nil {
		return nil, err
	}
	return t, nil
}

// Rows returns the row at each position, so that rows near in the slice are near
// in space. The caller must not change them.
func (t *Tree) Rows() []int32 { return t.rows }

// Position undoes [Tree.Rows].
func (t *Tree) Position(row int32) int32 { return t.positions[row] }

// Dim returns the number of Cartesian coordinates in a row.
func (t *Tree) Dim() int { return t.dim }

// maxOrderedDim is the widest row worth copying into the tree's order. A wider
// one is read about as fast from anywhere.
const maxOrderedDim = 16

func (t *Tree) gather(ctx context.Context, workers int) error {
	t.positions = make([]int32, len(t.rows))
	if t.dim <= maxOrderedDim {
		t.ordered = make([]float64, len(t.data))
	}
	return parallel.For(ctx, workers, len(t.rows), t.grain(), func(_, lo, hi int) {
		for i, row := range t.rows[lo:hi] {
			t.positions[row] = int32(lo + i)
		}
		// Axis by axis, the loop is so short that many cache misses overlap.
		for a, dim := 0, t.dim; a < dim && t.ordered != nil; a++ {
			ordered, data := t.ordered[lo*dim+a:], t.data[a:]
			for i, row := range t.rows[lo:hi] {
				ordered[i*dim] = data[int(row)*dim]
			}
		}
	})
}

// at returns the coordinates of the row at a position.
func (t *Tree) at(position int32) []float64 {
	if t.ordered == nil {
		return t.point(t.rows[position])
	}
	return t.ordered[int(position)*t.dim:][:t.dim]
}

func (t *Tree) box(id int) []float64 { return t.boxes[2*t.dim*id:][:2*t.dim] }

func (t *Tree) measureBoxes(ctx context.Context, workers int) error {
	t.boxes = make([]float64, 2*t.dim*len(t.nodes))
	err := parallel.For(ctx, workers, len(t.nodes), t.grain()/t.leafSize+1, func(_, lo, hi int) {
		for id := lo; id < hi; id++ {
			if n := &t.nodes[id]; n.isLeaf() && n.lo < n.hi {
				t.enclose(t.box(id), n.lo, n.end(1))
			}
		}
	})
	for id := len(t.nodes) - 1; id >= 0 && err == nil; id-- {
		if n := &t.nodes[id]; !n.isLeaf() {
			box, left, right := t.box(id), t.box(id+1), t.box(int(n.right))
			for a := 0; a < len(box); a += 2 {
				box[a], box[a+1] = min(left[a], right[a]), max(left[a+1], right[a+1])
			}
		}
	}
	return err
}

func (t *Tree) enclose(box []float64, lo, hi int32) {
	for a, x := range t.at(lo) {
		box[2*a], box[2*a+1] = x, -x
	}
	for position := lo + 1; position < hi; position++ {
		for a, x := range t.at(position) {
			box[2*a], box[2*a+1] = min(box[2*a], x), min(box[2*a+1], -x) // min is cheaper than max
		}
	}
	for a := range t.dim {
		box[2*a+1] = -box[2*a+1]
	}
}

// distance gives the same bits as metric.Points.Distance.
func (t *Tree) distance(a, b []float64) float64 {
	if t.metric == metric.Manhattan {
		return t.metric.Distance(a, b)
	}
	chord := math.Sqrt(kernel.SquaredDistance(a, b))
	if t.metric == metric.Euclidean {
		return chord
	}
	return t.metric.FromChord(chord)
}

// measure returns, in the storage of dst, the distance from query to each of positions.
func (t *Tree) measure(dst, query []float64, positions []int32) []float64 {
	dst = slices.Grow(dst[:0], len(positions))[:len(positions)]
	if t.metric == metric.Euclidean && t.ordered != nil {
		kernel.Distances(dst, query, t.ordered, positions)
		return dst
	}
	for i, position := range positions {
		dst[i] = t.distance(query, t.at(position))
	}
	return dst
}

// Measure returns, in the storage of dst, the distances from one position to others.
func (t *Tree) Measure(dst []float64, from int32, others []int32) []float64 {
	return t.measure(dst, t.at(from), others)
}

// chord returns a Cartesian length that no row within distance exceeds. Its
// margin covers float64 rounding in sums of millions of terms.
func (t *Tree) chord(distance float64) float64 {
	if t.metric.Spherical() {
		distance = t.metric.ToChord(distance)
	}
	return distance * (1 + 1e-9)
}
