package segment

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/kernel"
)

// maxDepth bounds the depth of a tree that is halved at every fork.
const maxDepth = 32

// A fork is an inner node. A child is another fork, or the complement of a run.
type fork struct {
	boxes    [2]box
	children [2]int32
}

// A box is a centre and a half-width along each axis of the projection.
type box struct{ x, y, z, halfX, halfY, halfZ float64 }

func (b *box) squaredGap(x, y, z float64) float64 {
	x, y, z = math.Abs(x-b.x)-b.halfX, math.Abs(y-b.y)-b.halfY, math.Abs(z-b.z)-b.halfZ
	// g+|g| is twice max(g, 0), and cheaper.
	x, y, z = x+math.Abs(x), y+math.Abs(y), z+math.Abs(z)
	return (x*x + y*y + z*z) / 4
}

func (x *Index) project(p []float64) (px, py, pz float64) {
	switch len(p) {
	case 1:
		return p[0], 0, 0
	case 2:
		return p[0], p[1], 0
	case 3:
		return p[0], p[1], p[2]
	}
	return kernel.Dot(p, x.axes[0]), kernel.Dot(p, x.axes[1]), kernel.Dot(p, x.axes[2])
}

// chooseAxes finds three orthonormal directions in which the runs spread far.
// Where they span fewer, the other axes are zero.
func (x *Index) chooseAxes() {
	if x.dim <= 3 {
		return
	}
	const samples = 128
	offsets, mean := make([][]float64, min(samples, len(x.links))), make([]float64, x.dim)
	for i := range offsets {
		offsets[i] = slices.Clone(x.vertex(int32(i * len(x.links) / len(offsets))))
		kernel.AddScaled(mean, 1/float64(len(offsets)), offsets[i])
	}
	for _, offset := range offsets {
		floats.Sub(offset, mean)
	}
	for range 3 {
		axis := slices.Clone(slices.MaxFunc(offsets, func(a, b []float64) int { return cmp.Compare(kernel.Dot(a, a), kernel.Dot(b, b)) }))
		normalise(axis)
		for _, earlier := range x.axes {
			kernel.AddScaled(axis, -kernel.Dot(axis, earlier), earlier)
		}
		if kernel.Dot(axis, axis) < 0.5 { // only rounding was left
			clear(axis)
		}
		normalise(axis)
		for _, offset := range offsets {
			kernel.AddScaled(offset, -kernel.Dot(offset, axis), axis)
		}
		x.axes = append(x.axes, axis)
	}
}

func normalise(v []float64) {
	if norm := floats.Norm(v, 2); norm > 0 {
		for k := range v {
			v[k] /= norm
		}
	}
}

// An extent bounds a node along each axis of the projection.
type extent struct {
	low, high [3]float64
	node      int32
}

func (e *extent) include(low, high [3]float64) {
	for k := range 3 {
		e.low[k], e.high[k] = min(e.low[k], low[k]), max(e.high[k], high[k])
	}
}

func (e *extent) box() box {
	var centre, half [3]float64
	for k := range 3 {
		centre[k] = (e.low[k] + e.high[k]) / 2
		half[k] = max(e.high[k]-centre[k], centre[k]-e.low[k])
	}
	return box{centre[0], centre[1], centre[2], half[0], half[1], half[2]}
}

func emptyExtent(node int32) extent {
	inf := math.Inf(1)
	return extent{[3]float64{inf, inf, inf}, [3]float64{-inf, -inf, -inf}, node}
}

func (x *Index) growTree() {
	leaves := make([]extent, len(x.runs))
	for i, r := range x.runs {
		leaves[i] = emptyExtent(^int32(i))
		for v := r.first; v <= r.last; v++ {
			p, rounding := x.vertex(v), 0.0
			if x.axes != nil { // of the projections of p and of a query near it
				rounding = 0x1p-51 * float64(x.dim) * math.Sqrt(kernel.Dot(p, p))
			}
			px, py, pz := x.project(p)
			leaves[i].include([3]float64{px - rounding, py - rounding, pz - rounding}, [3]float64{px + rounding, py + rounding, pz + rounding})
		}
	}
	x.forks = make([]fork, 0, len(leaves))
	if root := x.grow(leaves); root.node < 0 {
		x.forks = append(x.forks, fork{[2]box{root.box(), {x: math.Inf(1)}}, [2]int32{root.node, root.node}})
	}
}

// grow builds the tree over leaves, halving them across their widest axis.
func (x *Index) grow(leaves []extent) extent {
	if len(leaves) == 1 {
		return leaves[0]
	}
	all, widest := emptyExtent(0), 0
	for i := range leaves {
		all.include(leaves[i].low, leaves[i].high)
	}
	for k := range 3 {
		if all.high[k]-all.low[k] > all.high[widest]-all.low[widest] {
			widest = k
		}
	}
	slices.SortFunc(leaves, func(a, b extent) int { return cmp.Compare(a.low[widest]+a.high[widest], b.low[widest]+b.high[widest]) })
	left, right := x.grow(leaves[:len(leaves)/2]), x.grow(leaves[len(leaves)/2:])
	all.node = int32(len(x.forks))
	x.forks = append(x.forks, fork{[2]box{left.box(), right.box()}, [2]int32{left.node, right.node}})
	return all
}
