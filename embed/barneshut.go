package embed

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/internal/prefix"
	"github.com/skeleton/skeleton/internal/student"
)

const (
	leafRows = 8
	// groupRows is the most rows that share one list of what repels them.
	groupRows = 128
	// openingAngle is the largest ratio of a cell's diagonal to its distance at
	// which it counts as one mass.
	openingAngle = 0.5
	// rebuildEvery is how many steps a tree is kept for. Its boxes follow the rows
	// at every step, so an old tree is slower but no less accurate.
	rebuildEvery = 8
)

// A cell is a run of cellTree.order. Its first half, if it is split, is the next cell.
type cell[P student.Place] struct {
	centre P       // of mass, and the mass
	reach  float32 // the squared distance beyond which it counts as one mass
	lo, hi int32
	after  int32 // the first cell that is not inside this one
}

// A box is the corners of a cell.
type box[P student.Place] struct{ low, high P }

// A cellTree sums the repulsion of t-SNE by the method of Barnes and Hut. It is
// walked once for each group of nearby rows, and the list that results is applied
// to them all with vector instructions.
type cellTree[P student.Place] struct {
	dim, age       int
	order          []int32
	places, sorted []P // of each row, and in that order
	cells          []cell[P]
	boxes          []box[P]
	groups         []int32
	totals         []float64 // for each group
	lists          [][]P     // for each worker
}

func newCellTree[P student.Place](n, dim, workers int) *cellTree[P] {
	return &cellTree[P]{dim: dim, order: prefix.Rows(n), places: make([]P, n), sorted: make([]P, n), lists: make([][]P, workers)}
}

func (t *cellTree[P]) attract(force []float64, scale float64, _ dense.Matrix, i int, pulls []student.Pull) {
	pull := student.Attract(t.places, i, pulls)
	for axis := range force {
		force[axis] += scale * float64(pull[axis])
	}
}

func (t *cellTree[P]) repel(ctx context.Context, y, force dense.Matrix) (float64, error) {
	for i := range t.places {
		p := &t.places[i]
		for axis, x := range y.Row(i) {
			(*p)[axis] = float32(x)
		}
		(*p)[len(*p)-1] = 1
	}
	gather(t.sorted, t.places, t.order)
	if t.age%rebuildEvery == 0 {
		t.cells, t.groups = t.cells[:0], t.groups[:0]
		t.split(ctx, 0, y.Rows, false)
		t.boxes, t.totals = slices.Grow(t.boxes[:0], len(t.cells))[:len(t.cells)], make([]float64, len(t.groups))
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	t.age++
	t.fit()
	err := parallel.For(ctx, len(t.lists), len(t.groups), 4, func(worker, lo, hi int) {
		for g := lo; g < hi; g++ {
			t.lists[worker] = t.collect(t.lists[worker][:0], t.boxes[t.groups[g]])
			t.totals[g] = t.repelGroup(t.cells[t.groups[g]], t.lists[worker], force)
		}
	})
	return floats.Sum(t.totals), err
}

// split adds the cell of order[lo:hi], cut at the middle of its longest side.
func (t *cellTree[P]) split(ctx context.Context, lo, hi int, grouped bool) {
	at := len(t.cells)
	t.cells = append(t.cells, cell[P]{lo: int32(lo), hi: int32(hi)})
	if !grouped && hi-lo <= groupRows {
		t.groups, grouped = append(t.groups, int32(at)), true
	}
	if hi-lo > leafRows && (grouped || ctx.Err() == nil) {
		middle := lo + t.partition(t.sorted[lo:hi], t.order[lo:hi])
		t.split(ctx, lo, middle, grouped)
		t.split(ctx, middle, hi, grouped)
	}
	t.cells[at].after = int32(len(t.cells))
}

// partition puts first the rows in the lower half of their longest side, and
// returns how many they are. Rows that coincide are halved as they come.
func (t *cellTree[P]) partition(places []P, rows []int32) int {
	b, longest := t.enclose(places), 0
	for axis := range t.dim {
		if b.high[axis]-b.low[axis] > b.high[longest]-b.low[longest] {
			longest = axis
		}
	}
	cut, below := (b.low[longest]+b.high[longest])/2, 0
	for i := range places {
		if places[i][longest] < cut {
			rows[i], rows[below] = rows[below], rows[i]
			places[i], places[below] = places[below], places[i]
			below++
		}
	}
	return cmp.Or(below, len(rows)/2)
}

func (t *cellTree[P]) enclose(places []P) (b box[P]) {
	for axis := range t.dim {
		low, high := places[0][axis], places[0][axis]
		for i := range places {
			low, high = min(low, places[i][axis]), max(high, places[i][axis])
		}
		b.low[axis], b.high[axis] = low, high
	}
	return b
}

// fit moves the centres and boxes to where the rows are now.
func (t *cellTree[P]) fit() {
	for at := len(t.cells) - 1; at >= 0; at-- {
		c, b := &t.cells[at], &t.boxes[at]
		mass := float32(c.hi - c.lo)
		if c.hi-c.lo <= leafRows {
			places := t.sorted[c.lo:c.hi]
			*b = t.enclose(places)
			for axis := range t.dim {
				var sum float32
				for i := range places {
					sum += places[i][axis] - b.low[axis]
				}
				c.centre[axis] = b.low[axis] + sum/mass
			}
		} else {
			i, j := at+1, t.cells[at+1].after
			first, second := &t.cells[i], &t.cells[j]
			share := float32(first.hi-first.lo) / mass
			for axis := range t.dim {
				c.centre[axis] = second.centre[axis] + share*(first.centre[axis]-second.centre[axis])
				b.low[axis], b.high[axis] = min(t.boxes[i].low[axis], t.boxes[j].low[axis]), max(t.boxes[i].high[axis], t.boxes[j].high[axis])
			}
		}
		var diagonal float32
		for axis := range t.dim {
			diagonal += (b.high[axis] - b.low[axis]) * (b.high[axis] - b.low[axis])
		}
		// The similarity is smooth within a distance of 1, so a cell much smaller
		// than that is one mass even from inside.
		c.centre[len(c.centre)-1], c.reach = mass, diagonal/(openingAngle*openingAngle)-0.25
	}
}

// collect appends the cells that are far enough from a group, and the rows of the rest.
func (t *cellTree[P]) collect(list []P, group box[P]) []P {
	cells, dim := t.cells, min(t.dim, len(group.low))
	for at := 0; at < len(cells); {
		c, gap := &cells[at], float32(0)
		for axis := range dim {
			x := c.centre[axis]
			outside := max(group.low[axis]-x, x-group.high[axis], 0)
			gap += outside * outside
		}
		if gap > c.reach {
			list, at = append(list, c.centre), int(c.after)
			continue
		}
		if at++; at == int(c.after) {
			list = append(list, t.sorted[c.lo:c.hi]...)
		}
	}
	return list
}

func (t *cellTree[P]) repelGroup(group cell[P], sources []P, force dense.Matrix) (total float64) {
	var pushes [groupRows]P
	student.Repel(pushes[:], t.sorted[group.lo:group.hi], sources, t.dim)
	for i, row := range t.order[group.lo:group.hi] {
		push, f := &pushes[i], force.Row(int(row))
		total += float64((*push)[len(*push)-1]) - 1 // the row itself is among the sources
		for axis := range f {
			f[axis] = float64((*push)[axis])
		}
	}
	return total
}
