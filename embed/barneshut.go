package embed

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
)

const (
	leafRows = 4
	// groupRows is the most rows that share one list of what repels them.
	groupRows = 48
	// openingAngle is the largest ratio of a cell's diagonal to its distance at
	// which it counts as one mass.
	openingAngle = 0.5
	// rebuildEvery is how many steps a tree is kept for. Its boxes follow the rows
	// at every step, so an old tree is slower but no less accurate.
	rebuildEvery = 8
)

// A cell is a run of cellTree.order. Its first half, if it is split, is the next cell.
type cell struct {
	lo, hi int32
	after  int32   // the first cell that is not inside this one
	reach  float64 // the squared distance beyond which it counts as one mass
}

// A cellTree sums the repulsion of t-SNE by the method of Barnes and Hut. It is
// walked once for each group of nearby rows, and the list that results is applied
// to them all with vector instructions.
type cellTree struct {
	order  []int32
	sorted dense.Matrix // the rows in that order
	cells  []cell
	boxes  dense.Matrix // for each cell: its centre of mass, low corner and high corner
	groups []int32
	totals []float64 // for each group
	lists  []sourceList
	age    int
	exact  bool
}

func newCellTree(n, dim, workers int, exact bool) *cellTree {
	return &cellTree{order: firstRows(n), sorted: dense.New(n, dim), boxes: dense.New(2*n, 3*dim), lists: make([]sourceList, workers), exact: exact}
}

// repel sets each row of force to Σ w²(y_i - y_j), where w is 1/(1+d²), and
// returns the sum of w over all ordered pairs.
func (t *cellTree) repel(ctx context.Context, y, force dense.Matrix) (float64, error) {
	if t.age%rebuildEvery == 0 {
		t.cells, t.groups = t.cells[:0], t.groups[:0]
		t.split(ctx, y, 0, y.Rows, false)
		t.totals = make([]float64, len(t.groups))
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	t.age++
	t.fit(y)
	err := parallel.For(ctx, len(t.lists), len(t.groups), 8, func(worker, lo, hi int) {
		for g := lo; g < hi && ctx.Err() == nil; g++ {
			t.totals[g] = t.repelGroup(&t.lists[worker], int(t.groups[g]), force)
		}
	})
	return floats.Sum(t.totals), err
}

// split adds the cell of order[lo:hi], cut at the middle of its longest side.
func (t *cellTree) split(ctx context.Context, y dense.Matrix, lo, hi int, grouped bool) {
	at := len(t.cells)
	t.cells = append(t.cells, cell{lo: int32(lo), hi: int32(hi)})
	if !grouped && hi-lo <= groupRows {
		t.groups, grouped = append(t.groups, int32(at)), true
	}
	if hi-lo > leafRows && (grouped || ctx.Err() == nil) {
		middle := lo + partition(y, t.order[lo:hi])
		t.split(ctx, y, lo, middle, grouped)
		t.split(ctx, y, middle, hi, grouped)
	}
	t.cells[at].after = int32(len(t.cells))
}

// partition puts first the rows in the lower half of their longest side, and
// returns how many they are. Rows that coincide are halved as they come.
func partition(y dense.Matrix, rows []int32) int {
	longest, cut, side := 0, 0.0, -1.0
	for axis := range y.Cols {
		low, high := math.Inf(1), math.Inf(-1)
		for _, row := range rows {
			x := y.Data[int(row)*y.Cols+axis]
			low, high = min(low, x), max(high, x)
		}
		if high-low > side {
			longest, cut, side = axis, (low+high)/2, high-low
		}
	}
	below := 0
	for i, row := range rows {
		if y.Data[int(row)*y.Cols+longest] < cut {
			rows[i], rows[below] = rows[below], row
			below++
		}
	}
	if below == 0 {
		return len(rows) / 2
	}
	return below
}

func (t *cellTree) box(at int) (centre, low, high []float64) {
	box, dim := t.boxes.Row(at), t.sorted.Cols
	return box[:dim], box[dim : 2*dim], box[2*dim:]
}

// fit moves the centres and boxes to where the rows are now.
func (t *cellTree) fit(y dense.Matrix) {
	dim := y.Cols
	for i, row := range t.order {
		for axis, x := range y.Row(int(row)) {
			t.sorted.Data[i*dim+axis] = x
		}
	}
	for at := len(t.cells) - 1; at >= 0; at-- {
		c := &t.cells[at]
		centre, low, high := t.box(at)
		if mass := float64(c.hi - c.lo); mass <= leafRows {
			for axis := range dim {
				sum, least, most := 0.0, math.Inf(1), math.Inf(-1)
				for i := int(c.lo); i < int(c.hi); i++ {
					x := t.sorted.Data[i*dim+axis]
					sum, least, most = sum+x, min(least, x), max(most, x)
				}
				centre[axis], low[axis], high[axis] = sum/mass, least, most
			}
		} else {
			first := t.cells[at+1]
			a, b, share := t.boxes.Row(at+1), t.boxes.Row(int(first.after)), float64(first.hi-first.lo)/mass
			for axis := range dim {
				centre[axis] = b[axis] + share*(a[axis]-b[axis])
				low[axis], high[axis] = min(a[dim+axis], b[dim+axis]), max(a[2*dim+axis], b[2*dim+axis])
			}
		}
		// The similarity is smooth within a distance of 1, so a cell much smaller
		// than that is one mass even from inside.
		c.reach = kernel.SquaredDistance(low, high)/(openingAngle*openingAngle) - 0.25
		if t.exact {
			c.reach = math.Inf(1)
		}
	}
}

// A sourceList is what repels one group: a column for each source, with a row
// for each axis and a last row of masses.
type sourceList struct {
	sources dense.Matrix
	count   int
	tile    []float64
}

func (l *sourceList) add(place []float64, mass float64) {
	if l.count == l.sources.Cols {
		grown := dense.New(len(place)+1, 2*l.count+264)
		for axis := range l.sources.Rows {
			copy(grown.Row(axis), l.sources.Row(axis))
		}
		l.sources = grown
	}
	at := l.count
	for _, x := range place {
		l.sources.Data[at] = x
		at += l.sources.Stride
	}
	l.sources.Data[at] = mass
	l.count++
}

// collect lists the cells that are far enough from a group, and the rows of the rest.
func (t *cellTree) collect(list *sourceList, group int) {
	_, low, high := t.box(group)
	list.count = 0
	for at := 0; at < len(t.cells); {
		c, centre, gap := &t.cells[at], t.boxes.Row(at)[:len(low)], 0.0
		for axis, x := range centre {
			// Twice the distance from the interval, without a branch.
			outside := math.Abs(x-low[axis]) + math.Abs(x-high[axis]) - (high[axis] - low[axis])
			gap += outside * outside
		}
		switch {
		case gap/4 > c.reach:
			list.add(centre, float64(c.hi-c.lo))
			at = int(c.after)
			continue
		case c.hi-c.lo <= leafRows:
			for i := c.lo; i < c.hi; i++ {
				list.add(t.sorted.Row(int(i)), 1)
			}
		}
		at++
	}
	for list.count != dense.Padded(list.count) {
		list.add(low, 0)
	}
}

func (t *cellTree) repelGroup(list *sourceList, group int, force dense.Matrix) (total float64) {
	const batch = 4
	t.collect(list, group)
	dim, c := t.sorted.Cols, t.cells[group]
	if len(list.tile) < batch*list.count {
		list.tile = make([]float64, batch*list.sources.Cols)
	}
	sources := list.sources.Columns(0, list.count)
	for lo := int(c.lo); lo < int(c.hi); lo += batch {
		hi := min(int(c.hi), lo+batch)
		tile := dense.View(list.tile[:(hi-lo)*list.count], list.count)
		dense.SquaredDistances(tile, t.sorted.Slice(lo, hi), sources.Slice(0, dim))
		for i := lo; i < hi; i++ {
			pushes, f := tile.Row(i-lo), force.Row(int(t.order[i]))
			similarity, push := kernel.Cauchy(pushes, sources.Row(dim))
			total += similarity - 1 // the row itself is among the sources
			for axis, x := range t.sorted.Row(i) {
				f[axis] = push*x - kernel.Dot(pushes, sources.Row(axis))
			}
		}
	}
	return total
}
