// Package segment finds the nearest of many line segments, exactly and in any
// dimension.
//
// It is fastest for segments that form curves, each starting at the vertex where
// another ends. Curves are cut into short runs, and the runs are held in a tree
// of boxes. The boxes have three dimensions whatever the data has: they bound a
// projection, which never lengthens a distance.
package segment

import (
	"math"

	"github.com/skeleton/skeleton/internal/kernel"
)

// An Index holds segments. It is safe for concurrent use.
type Index struct {
	dim    int
	coords []float64 // the vertices of each run in turn
	links  []link    // from each of those vertices to the next
	runs   []run
	axes   [][]float64 // of the projection, or nil if dim is 3 or less
	forks  []fork      // the root is the last
}

// NewIndex indexes segments, which join rows of dim coordinates in vertices.
// It keeps neither slice. A segment may have zero length.
func NewIndex(dim int, vertices []float64, segments [][2]int32) *Index {
	x := &Index{dim: dim}
	if dim > 0 && len(segments) > 0 {
		x.cutRuns(vertices, segments)
		x.chooseAxes()
		x.growTree()
	}
	return x
}

// A hit is the nearest place found so far.
type hit struct {
	segment              int32
	t, squared, distance float64
}

// Nearest returns the segment nearest to q, the fraction t of the way along it
// of its nearest point, and the squared distance. Ties are broken the same way
// on every run. Without segments it returns -1, 0, +Inf.
func (x *Index) Nearest(q []float64) (segment int, t, squaredDistance float64) {
	best := hit{-1, 0, math.Inf(1), math.Inf(1)}
	if len(x.forks) == 0 {
		return -1, 0, best.squared
	}
	q = q[:x.dim]
	px, py, pz := x.project(q)
	var (
		bounds [maxDepth]float64
		nodes  [maxDepth]int32
	)
	node, top := int32(len(x.forks)-1), 0
	for {
		// Going down takes no branch that depends on q.
		bound := 0.0
		for node >= 0 && bound < best.squared {
			f := &x.forks[node]
			gaps := [2]float64{f.boxes[0].squaredGap(px, py, pz), f.boxes[1].squaredGap(px, py, pz)}
			near := 0
			if gaps[1] < gaps[0] {
				near = 1
			}
			bounds[top%maxDepth], nodes[top%maxDepth] = gaps[1-near], f.children[1-near]
			bound, node = gaps[near], f.children[near]
			top++
		}
		if bound < best.squared {
			x.scan(q, &x.runs[^node], &best)
		}
		for top--; top >= 0 && !(bounds[top] < best.squared); {
			top--
		}
		if top < 0 {
			return int(best.segment), best.t, best.squared
		}
		node = nodes[top]
	}
}

// AppendWithin appends to dst every segment whose squared distance from q is at
// most squaredRadius.
func (x *Index) AppendWithin(dst []int32, q []float64, squaredRadius float64) []int32 {
	if len(x.forks) == 0 {
		return dst
	}
	q = q[:x.dim]
	px, py, pz := x.project(q)
	for stack := append(make([]int32, 0, maxDepth), int32(len(x.forks)-1)); len(stack) > 0; {
		node := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if node >= 0 {
			for i, child := range x.forks[node].children {
				if gap := x.forks[node].boxes[i].squaredGap(px, py, pz); gap <= squaredRadius && !math.IsInf(gap, 1) {
					stack = append(stack, child)
				}
			}
			continue
		}
		r := &x.runs[^node]
		toStart := kernel.SquaredDistance(q, x.vertex(r.first))
		for v := r.first; v < r.last; v++ {
			toEnd := kernel.SquaredDistance(q, x.vertex(v+1))
			if _, squared := x.foot(q, v, v+1, toStart, toEnd, x.links[v].squaredLength); squared <= squaredRadius {
				dst = append(dst, x.links[v].segment)
			}
			toStart = toEnd
		}
	}
	return dst
}
