package segment

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/kernel"
)

const fanOut = 8

// A fork is an inner node. A child is another fork, or the complement of a run.
// The box of a missing child is infinitely far.
type fork struct {
	boxes    kernel.Boxes
	children [fanOut]int32
}

// An extent bounds a node along each axis of the projection.
type extent struct {
	low, high [3]float64
	node      int32
}

func emptyExtent(node int32) extent {
	inf := math.Inf(1)
	return extent{[3]float64{inf, inf, inf}, [3]float64{-inf, -inf, -inf}, node}
}

func (e *extent) include(low, high *[3]float64, margin float64) {
	for k := range 3 {
		e.low[k], e.high[k] = min(e.low[k], low[k]-margin), max(e.high[k], high[k]+margin)
	}
}

func union(extents []extent) extent {
	all := emptyExtent(0)
	for i := range extents {
		all.include(&extents[i].low, &extents[i].high, 0)
	}
	return all
}

func (x *Index) growTree(ctx context.Context) {
	leaves := make([]extent, len(x.runs))
	for i, r := range x.runs {
		leaves[i] = emptyExtent(^int32(i))
		for v := r.first; v <= r.last; v++ {
			p, rounding := x.vertex(v), 0.0
			if x.axes != nil { // of the projections of p and of a query near it
				rounding = 0x1p-51 * float64(x.dim) * math.Sqrt(kernel.Dot(p, p))
			}
			var projected [3]float64
			x.project(&projected, p)
			leaves[i].include(&projected, &projected, rounding)
		}
	}
	x.forks = make([]fork, 0, len(leaves)/(fanOut-2)+1)
	x.grow(ctx, leaves)
}

// grow adds a fork over leaves, with as few children as keep the tree shallowest.
func (x *Index) grow(ctx context.Context, leaves []extent) extent {
	perChild := 1
	for perChild*fanOut < len(leaves) {
		perChild *= fanOut
	}
	children := x.divide(ctx, make([]extent, 0, fanOut), leaves, (len(leaves)+perChild-1)/perChild)
	var f fork
	for lane := range fanOut {
		child := emptyExtent(0)
		if lane < len(children) {
			child = children[lane]
		}
		for k := range 3 {
			f.boxes.Low[k][lane], f.boxes.High[k][lane] = child.low[k], child.high[k]
		}
		f.children[lane] = child.node
	}
	all := union(children)
	all.node, x.forks = int32(len(x.forks)), append(x.forks, f)
	return all
}

// divide cuts leaves into parts across their widest axis, and appends a node for each.
func (x *Index) divide(ctx context.Context, children, leaves []extent, parts int) []extent {
	if parts == len(leaves) {
		return append(children, leaves...)
	}
	if ctx.Err() != nil {
		return children
	}
	if parts == 1 {
		return append(children, x.grow(ctx, leaves))
	}
	all, widest := union(leaves), 0
	for k := range 3 {
		if all.high[k]-all.low[k] > all.high[widest]-all.low[widest] {
			widest = k
		}
	}
	slices.SortFunc(leaves, func(a, b extent) int { return cmp.Compare(a.low[widest]+a.high[widest], b.low[widest]+b.high[widest]) })
	cut := len(leaves) * (parts / 2) / parts
	return x.divide(ctx, x.divide(ctx, children, leaves[:cut], parts/2), leaves[cut:], parts-parts/2)
}
