package kdtree

import (
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

// maxLeafSize suits many dimensions, where testing a box costs as much as
// sifting several rows and seldom rules them out.
const maxLeafSize = 4 * kernel.Width

// A layout orders rows by halving them again and again. Every cut falls on a
// multiple of kernel.Width, so that each panel of queries is full and compact.
type layout struct {
	data     []float64 // Cartesian, in the caller's order
	dim      int
	leafSize int
	rows     []int32 // the row at each position
	nodes    []node  // a node's left child follows it
}

type node struct {
	lo, hi int32 // positions
	right  int32 // 0 in a leaf
	axis   int32 // or identical
	cut    float64
}

// identical is the axis of a leaf, of any size, whose rows are copies of one
// point. They are in rising order.
const identical = -1

func (n *node) isLeaf() bool { return n.right == 0 }

// end returns where a search for k rows may stop reading a leaf.
func (n *node) end(k int) int32 {
	if n.axis == identical {
		return n.lo + int32(min(k, int(n.hi-n.lo)))
	}
	return n.hi
}

// children returns the children of node id, first the one on the side of query.
func (n *node) children(id int, query []float64) (near, far int) {
	if query[n.axis] < n.cut {
		return id + 1, int(n.right)
	}
	return int(n.right), id + 1
}

func newLayout(p *metric.Points) layout {
	p = p.Cartesian()
	l := layout{data: p.Flat(), dim: p.Dim(), leafSize: kernel.Width, rows: make([]int32, p.Len())}
	if l.dim > 4 {
		l.leafSize = maxLeafSize
	}
	l.nodes = make([]node, 2*ceilDiv(p.Len(), l.leafSize)-1)
	return l
}

// Order returns the [Tree.Rows] of p without building the rest of the tree.
func Order(ctx context.Context, p *metric.Points, workers int) ([]int32, error) {
	l := newLayout(p)
	if err := l.arrange(ctx, workers); err != nil {
		return nil, err
	}
	return l.rows, nil
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func (l *layout) point(row int32) []float64 {
	start := int(row) * l.dim
	return l.data[start : start+l.dim]
}

// grain returns how many rows are worth handing to a worker for one pass.
func (l *layout) grain() int { return max(256, 16384/l.dim) }

// A span is the positions of a node, which has a number unless it is inside a leaf.
type span struct{ id, lo, hi int }

const insideLeaf = -1

type splitter struct {
	*layout
	items        []item
	sum, squares []float64
}

// arrange splits large nodes level by level, and small ones to the bottom.
func (l *layout) arrange(ctx context.Context, workers int) error {
	items := make([]item, len(l.rows))
	for i := range items {
		items[i] = item(i)
	}
	for level := []span{{0, 0, len(items)}}; len(level) > 0; {
		next := make([]span, 2*len(level))
		err := parallel.For(ctx, workers, len(level), 1, func(_, i, _ int) {
			s := splitter{l, items, make([]float64, l.dim), make([]float64, l.dim)}
			if level[i].hi-level[i].lo > l.grain() {
				next[2*i], next[2*i+1] = s.split(level[i])
			} else {
				s.splitAll(level[i])
			}
		})
		if err != nil {
			return err
		}
		level = slices.DeleteFunc(next, func(s span) bool { return s.lo == s.hi })
	}
	for i, item := range items {
		l.rows[i] = item.row()
	}
	return nil
}

func (s *splitter) splitAll(whole span) {
	if left, right := s.split(whole); left.lo < left.hi {
		s.splitAll(left)
		s.splitAll(right)
	}
}

// split records a node and returns its halves, or empty spans.
func (s *splitter) split(whole span) (left, right span) {
	items, n := s.items[whole.lo:whole.hi], new(node)
	if whole.id != insideLeaf {
		n = &s.nodes[whole.id]
	}
	n.lo, n.hi = int32(whole.lo), int32(whole.hi)
	if len(items) <= kernel.Width {
		return left, right
	}
	axis, spread := s.widestAxis(items)
	if n.axis = int32(axis); axis == identical {
		for i := range items {
			items[i] = item(items[i].row())
		}
		slices.Sort(items)
		return left, right
	}
	unit := s.leafSize
	if len(items) <= unit {
		unit = kernel.Width
	}
	units := ceilDiv(ceilDiv(len(items), unit), 2)
	s.setKeys(items, axis, spread)
	n.cut = s.point(partition(items, units*unit).row())[axis]
	mid := whole.lo + units*unit
	left, right = span{insideLeaf, whole.lo, mid}, span{insideLeaf, mid, whole.hi}
	if len(items) > s.leafSize {
		left.id, right.id = whole.id+1, whole.id+2*units
		n.right = int32(right.id)
	}
	return left, right
}

// widestAxis judges from a sample along which axis the items vary most, and by
// roughly how much.
func (s *splitter) widestAxis(items []item) (axis int, spread float64) {
	origin, sum, squares := s.point(items[0].row()), s.sum[:s.dim], s.squares[:s.dim]
	clear(sum)
	clear(squares)
	count := min(len(items), 12+len(items)/64, 128)
	for i := 1; i < count; i++ {
		for a, x := range s.point(items[scatter(i, len(items))].row()) {
			x -= origin[a]
			sum[a] += x
			squares[a] += x * x
		}
	}
	for a, share := 0, 1/float64(count); a < len(sum); a++ {
		if variation := squares[a] - sum[a]*sum[a]*share; variation > spread {
			axis, spread = a, variation
		}
	}
	if spread > 0 {
		return axis, math.Sqrt(spread)
	}
	for _, item := range items {
		for a, x := range s.point(item.row()) {
			if x != origin[a] {
				return a, math.Abs(x - origin[a])
			}
		}
	}
	return identical, 0
}

// scatter returns the i-th of a sequence that spreads evenly over [0, n), by
// steps of the golden ratio, which no period in the data can follow.
func scatter(i, n int) int { return int(uint64(uint32(i)*0x9e3779b9) * uint64(n) >> 32) }

// setKeys gives items keys that rise along an axis. Keys that round together
// only make two boxes overlap a little.
func (s *splitter) setKeys(items []item, axis int, spread float64) {
	data, dim := s.data[axis:], s.dim
	origin, scale := data[int(items[0].row())*dim], 1/spread
	for i, it := range items {
		items[i] = newItem((data[int(it.row())*dim]-origin)*scale, it.row())
	}
}
