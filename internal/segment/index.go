// Package segment finds the nearest of many line segments, exactly and in any
// dimension.
//
// It is fastest for segments that form curves, each starting at the vertex where
// another ends. Curves are cut into short runs, and the runs are held in a tree
// of boxes, measured eight at a time. The boxes have three dimensions whatever the
// data has: they bound a projection, which never lengthens a distance.
package segment

import (
	"context"
	"math"

	"github.com/skeleton/skeleton/internal/kernel"
)

// An Index holds segments. It is safe for concurrent use.
type Index struct {
	dim    int
	coords []float64 // the vertices of each run in turn
	links  []link    // from each of those vertices to the next
	runs   []run
	flat   []flatRun   // the runs again, if dim is 3 or less
	axes   [][]float64 // of the projection, if it is more
	forks  []fork      // the root is the last
}

// NewIndex indexes segments, which join rows of dim coordinates in vertices.
// It keeps neither slice. A segment may have zero length.
func NewIndex(dim int, vertices []float64, segments [][2]int32) *Index {
	x, _ := Build(context.Background(), dim, vertices, segments)
	return x
}

// Build is [NewIndex] for so many segments that it may have to be cancelled.
func Build(ctx context.Context, dim int, vertices []float64, segments [][2]int32) (*Index, error) {
	x := &Index{dim: dim}
	if dim > 0 && len(segments) > 0 {
		x.cutRuns(vertices, segments)
		if dim <= 3 {
			x.flatten()
		} else {
			x.chooseAxes()
		}
		x.growTree(ctx)
	}
	return x, ctx.Err()
}

// A search is one query under way.
type search struct {
	q                    []float64
	projected            [3]float64
	segment              int32 // the nearest so far
	t, squared, distance float64
	feet                 kernel.Feet
}

// Nearest returns the segment nearest to q, the fraction t of the way along it
// of its nearest point, and the squared distance. Ties are broken the same way
// on every run. Without segments it returns -1, 0, +Inf.
func (x *Index) Nearest(q []float64) (segment int, t, squaredDistance float64) {
	var s search
	s.segment, s.squared, s.distance = -1, math.Inf(1), math.Inf(1)
	if len(x.forks) > 0 {
		s.q = q[:x.dim]
		x.project(&s.projected, s.q)
		x.descend(&s, &x.forks[len(x.forks)-1])
	}
	return int(s.segment), s.t, s.squared
}

// descend searches the children of f, nearest first, while they may hold better.
func (x *Index) descend(s *search, f *fork) {
	var keys [fanOut]kernel.Key
	f.boxes.Measure(&keys, &s.projected)
	for key := kernel.Least(&keys); key.Squared() < s.squared; key = kernel.Least(&keys) {
		keys[key.Lane()] = math.MaxUint64 // a NaN, so never nearer
		switch child := f.children[key.Lane()]; {
		case child >= 0:
			x.descend(s, &x.forks[child])
		case x.flat == nil:
			x.scan(s, &x.runs[^child])
		default:
			leaf := &x.flat[^child]
			leaf.Measure(&s.feet, &s.projected)
			if i := kernel.Least(&s.feet.Keys).Lane(); s.feet.Squared[i] < s.squared {
				s.segment, s.t, s.squared = leaf.numbers[i], s.feet.T[i], s.feet.Squared[i]
			}
		}
	}
}

// AppendWithin appends to dst every segment whose squared distance from q is at
// most squaredRadius.
func (x *Index) AppendWithin(dst []int32, q []float64, squaredRadius float64) []int32 {
	if len(x.forks) == 0 {
		return dst
	}
	s := search{q: q[:x.dim], squared: min(squaredRadius, math.MaxFloat64)}
	x.project(&s.projected, s.q)
	return x.collect(dst, &s, int32(len(x.forks)-1))
}

func (x *Index) collect(dst []int32, s *search, node int32) []int32 {
	if node >= 0 {
		var keys [fanOut]kernel.Key
		x.forks[node].boxes.Measure(&keys, &s.projected)
		for lane, key := range keys {
			if key.Squared() <= s.squared {
				dst = x.collect(dst, s, x.forks[node].children[lane])
			}
		}
		return dst
	}
	r := &x.runs[^node]
	if x.flat != nil {
		x.flat[^node].Measure(&s.feet, &s.projected)
	} else {
		x.measure(s, r, x.toVertex(s.q, r.first), x.toVertex(s.q, r.last))
	}
	for i, link := range x.links[r.first:r.last] {
		if s.feet.Squared[i] <= s.squared {
			dst = append(dst, link.segment)
		}
	}
	return dst
}
