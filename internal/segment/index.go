// Package segment finds the nearest of many line segments, exactly and in any
// dimension.
package segment

import (
	"cmp"
	"math"
	"slices"
)

const leafSize = 4

// An Index is a tree of boxes over segments. It is safe for concurrent use.
type Index struct {
	dim   int
	ids   []int32   // the caller's number for each segment, in tree order
	lines []float64 // per segment: start, then end minus start
	boxes []float64 // per node, numbered as in a heap: low and high along each axis
}

// NewIndex indexes segments, which join rows of dim coordinates in vertices.
// It keeps neither slice. A segment may have zero length.
func NewIndex(dim int, vertices []float64, segments [][2]int32) *Index {
	x := &Index{dim: dim, ids: make([]int32, len(segments))}
	for i := range x.ids {
		x.ids[i] = int32(i)
	}
	nodes := 2
	for size := len(segments); size > leafSize; size = (size + 1) / 2 {
		nodes *= 2
	}
	x.boxes = make([]float64, nodes*2*dim)
	at := func(id int32, end, axis int) float64 { return vertices[int(segments[id][end])*dim+axis] }
	var build func(node int, ids []int32)
	build = func(node int, ids []int32) {
		box, widest := x.boxes[node*2*dim:], 0
		for k := range dim {
			low, high := math.Inf(1), math.Inf(-1)
			for _, id := range ids {
				low, high = min(low, at(id, 0, k), at(id, 1, k)), max(high, at(id, 0, k), at(id, 1, k))
			}
			box[2*k], box[2*k+1] = low, high
			if high-low > box[2*widest+1]-box[2*widest] {
				widest = k
			}
		}
		if len(ids) > leafSize {
			slices.SortFunc(ids, func(a, b int32) int { return cmp.Compare(at(a, 0, widest), at(b, 0, widest)) })
			build(2*node, ids[:len(ids)/2])
			build(2*node+1, ids[len(ids)/2:])
		}
	}
	build(1, x.ids)
	for _, id := range x.ids {
		for k := range dim {
			x.lines = append(x.lines, at(id, 0, k))
		}
		for k := range dim {
			x.lines = append(x.lines, at(id, 1, k)-at(id, 0, k))
		}
	}
	return x
}

type hit struct {
	segment    int
	t, squared float64
}

// Nearest returns the segment nearest to q, the fraction t of the way along it
// of its nearest point, and the squared distance. Ties are broken the same way
// on every run. Without segments it returns -1, 0, +Inf.
func (x *Index) Nearest(q []float64) (segment int, t, squaredDistance float64) {
	best := hit{-1, 0, math.Inf(1)}
	x.search(q[:x.dim], 1, 0, len(x.ids), &best)
	return best.segment, best.t, best.squared
}

func (x *Index) search(q []float64, node, lo, hi int, best *hit) {
	if hi-lo <= leafSize {
		for i := lo; i < hi; i++ {
			t, squared := x.measure(q, i)
			if id := int(x.ids[i]); squared < best.squared || squared == best.squared && id < best.segment {
				*best = hit{id, t, squared}
			}
		}
		return
	}
	mid := (lo + hi) / 2
	left, right := x.boxDistance(q, 2*node), x.boxDistance(q, 2*node+1)
	if left <= right && left <= best.squared {
		x.search(q, 2*node, lo, mid, best)
	}
	if right <= best.squared {
		x.search(q, 2*node+1, mid, hi, best)
	}
	if left > right && left <= best.squared {
		x.search(q, 2*node, lo, mid, best)
	}
}

func (x *Index) boxDistance(q []float64, node int) (squared float64) {
	box := x.boxes[node*2*x.dim:]
	for k, c := range q {
		gap := max(box[2*k]-c, c-box[2*k+1], 0)
		squared += gap * gap
	}
	return squared
}

func (x *Index) measure(q []float64, i int) (t, squared float64) {
	start, step := x.lines[2*i*x.dim:], x.lines[(2*i+1)*x.dim:]
	along, length := 0.0, 0.0
	for k, c := range q {
		along += (c - start[k]) * step[k]
		length += step[k] * step[k]
	}
	if length > 0 {
		t = min(max(along/length, 0), 1)
	}
	for k, c := range q {
		gap := c - start[k] - t*step[k]
		squared += gap * gap
	}
	return t, squared
}

// AppendWithin appends to dst every segment whose squared distance from q is at
// most squaredRadius.
func (x *Index) AppendWithin(dst []int32, q []float64, squaredRadius float64) []int32 {
	return x.within(dst, q[:x.dim], squaredRadius, 1, 0, len(x.ids))
}

func (x *Index) within(dst []int32, q []float64, limit float64, node, lo, hi int) []int32 {
	if x.boxDistance(q, node) > limit {
		return dst
	}
	if mid := (lo + hi) / 2; hi-lo > leafSize {
		return x.within(x.within(dst, q, limit, 2*node, lo, mid), q, limit, 2*node+1, mid, hi)
	}
	for i := lo; i < hi; i++ {
		if _, squared := x.measure(q, i); squared <= limit {
			dst = append(dst, x.ids[i])
		}
	}
	return dst
}
