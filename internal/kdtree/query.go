package kdtree

import (
	"math"

	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/metric"
)

// NoRow is a row to skip when none should be.
const NoRow = -1

// Nearest fills best with the rows nearest to a Cartesian query, but for skip,
// in rising order. It works in float64 throughout, and returns how many rows it
// measured.
func (t *Tree) Nearest(query []float64, skip int32, best heap.Best) (measured int) {
	best.Reset()
	t.walk(0, query, &best.Distances[0], func(leaf *node) {
		end := leaf.end(len(best.Rows) + 1)
		measured += int(end - leaf.lo)
		t.scan(query, leaf.lo, end, &best.Distances[0], func(position int32, distance float64) {
			if row := t.rows[position]; row != skip {
				best.Offer(row, distance)
			}
		})
	})
	best.Sort()
	return measured
}

// Within visits the rows at most r from a Cartesian query.
func (t *Tree) Within(query []float64, r float64, visit func(row int32, distance float64)) {
	t.walk(0, query, &r, func(leaf *node) {
		t.scan(query, leaf.lo, leaf.hi, &r, func(position int32, distance float64) { visit(t.rows[position], distance) })
	})
}

// scan visits the positions from lo to hi that are within *r of query.
func (t *Tree) scan(query []float64, lo, hi int32, r *float64, visit func(position int32, distance float64)) {
	var (
		positions [Batch]int32
		distances [Batch]float64
	)
	for ; lo < hi; lo += min(Batch, hi-lo) {
		for i := range positions {
			positions[i] = lo + int32(i)
		}
		for i, d := range t.measure(distances[:], query, positions[:min(Batch, hi-lo)]) {
			if d <= *r {
				visit(positions[i], d)
			}
		}
	}
}

// walk visits the leaves under a node that come within *r of query, near ones
// first. A visit may lower *r.
func (t *Tree) walk(id int, query []float64, r *float64, visit func(leaf *node)) {
	n := &t.nodes[id]
	if n.isLeaf() {
		if t.reaches(query, *r, id) {
			visit(n)
		}
		return
	}
	near, far := n.children(id, query)
	for _, child := range [2]int{near, far} {
		if t.nodes[child].isLeaf() || t.reaches(query, *r, child) {
			t.walk(child, query, r, visit)
		}
	}
}

// reaches reports whether the box of a node may hold a row within r of query.
func (t *Tree) reaches(query []float64, r float64, id int) bool {
	if r > math.MaxFloat64 {
		return true
	}
	box, sum, squares := t.box(id), 0.0, 0.0
	for a, x := range query {
		gap := min(x-box[2*a], box[2*a+1]-x, 0)
		sum, squares = sum-gap, squares+gap*gap
	}
	if r = t.chord(r); t.metric == metric.Manhattan {
		return sum <= r
	}
	return squares <= r*r
}

// Home returns the first position of the leaf whose cell holds a Cartesian
// query. Queries with near homes are best searched together.
func (t *Tree) Home(query []float64) int {
	id := 0
	for n := &t.nodes[0]; !n.isLeaf(); n = &t.nodes[id] {
		// Arithmetic, since a branch here is a coin toss.
		left := int(int64(math.Float64bits(query[n.axis]-n.cut)) >> 63)
		id = (id+1)&left | int(n.right)&^left
	}
	return int(t.nodes[id].lo)
}
