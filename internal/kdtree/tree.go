// Package kdtree is a flat k-d tree over metric.Points, for every metric.
//
// A [Searcher] takes queries sixteen at a time. It sifts rows in float32, with
// room for the worst rounding error, and measures those that are left as the
// points themselves do. So results are exact, whatever the processor.
package kdtree

import (
	"context"
	"math"

	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

// A Tree is safe for concurrent use.
type Tree struct {
	layout
	metric metric.Metric
	boxes  []float64 // for each node, the low and the high end of each axis
	sketch sketch
}

// New builds a tree in O(n log n) time. It keeps p, and a float32 copy of it.
func New(ctx context.Context, p *metric.Points, workers int) (*Tree, error) {
	t := &Tree{layout: newLayout(p), metric: p.Metric()}
	if err := t.arrange(ctx, workers); err != nil {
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

// Rows returns all rows in the order of the leaves, so that rows near in the
// slice are near in space. The caller must not change them.
func (t *Tree) Rows() []int32 { return t.rows }

// Dim returns the number of Cartesian coordinates in a row.
func (t *Tree) Dim() int { return t.dim }

func (t *Tree) box(id int) []float64 { return t.boxes[2*t.dim*id:][:2*t.dim] }

func (t *Tree) measureBoxes(ctx context.Context, workers int) error {
	t.boxes = make([]float64, 2*t.dim*len(t.nodes))
	err := parallel.For(ctx, workers, len(t.nodes), t.grain()/t.leafSize+1, func(_, lo, hi int) {
		for id := lo; id < hi; id++ {
			if n := &t.nodes[id]; n.isLeaf() && n.lo < n.hi {
				t.enclose(t.box(id), t.rows[n.lo:n.end(1)])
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

func (t *Tree) enclose(box []float64, rows []int32) {
	for a, x := range t.point(rows[0]) {
		box[2*a], box[2*a+1] = x, -x
	}
	for _, row := range rows[1:] {
		for a, x := range t.point(row) {
			box[2*a], box[2*a+1] = min(box[2*a], x), min(box[2*a+1], -x) // min is cheaper than max
		}
	}
	for a := range t.dim {
		box[2*a+1] = -box[2*a+1]
	}
}

// distance gives the same bits as metric.Points.Distance.
func (t *Tree) distance(query []float64, row int32) float64 {
	if t.metric == metric.Manhattan {
		return t.metric.Distance(query, t.point(row))
	}
	chord := math.Sqrt(kernel.SquaredDistance(query, t.point(row)))
	if t.metric == metric.Euclidean {
		return chord
	}
	return t.metric.FromChord(chord)
}

// chord returns a Cartesian length that no row within distance exceeds. Its
// margin covers float64 rounding in sums of millions of terms.
func (t *Tree) chord(distance float64) float64 {
	if t.metric.Spherical() {
		distance = t.metric.ToChord(distance)
	}
	return distance * (1 + 1e-9)
}
