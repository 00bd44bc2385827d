// Package pairwise measures from a few rows of a space to all of its rows.
package pairwise

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/metric"
)

// panelValues is about how many coordinates a panel holds.
const panelValues = 2048

// A Ruler measures in one space. It is safe for concurrent use.
type Ruler struct {
	space  metric.Space
	points *metric.Points // nil unless the space is Euclidean
	panels []dense.Matrix // the points as columns, in groups that fit the cache
}

// New returns a ruler for space. It copies the coordinates of Euclidean points.
func New(ctx context.Context, space metric.Space) (*Ruler, error) {
	r := &Ruler{space: space}
	if p, ok := space.(*metric.Points); ok && p.Metric() == metric.Euclidean {
		r.points = p
		x := dense.View(p.Flat(), p.Dim())
		width := dense.Padded(max(1, panelValues/x.Cols))
		for lo := 0; lo < x.Rows && ctx.Err() == nil; lo += width {
			r.panels = append(r.panels, x.Slice(lo, min(x.Rows, lo+width)).Transpose())
		}
	}
	return r, ctx.Err()
}

// Batch returns how many rows are best measured from at once. More than one pass
// over many columns would wait on memory, and more rows fill the cache with results.
func (r *Ruler) Batch() int {
	if r.points == nil {
		return 1
	}
	return max(4, min(32, r.points.Dim()/4, 8<<20/r.points.Len())&^3)
}

// Distances fills row i of dst with the distances from row from[i].
func (r *Ruler) Distances(ctx context.Context, from []int32, dst dense.Matrix) error {
	if r.points == nil {
		for i, row := range from {
			if err := From(ctx, r.space, int(row), dst.Row(i)); err != nil {
				return err
			}
		}
		return nil
	}
	err := r.Squared(ctx, from, dst)
	for i := range from {
		row := dst.Row(i)
		for j, squared := range row {
			row[j] = math.Sqrt(squared)
		}
	}
	return err
}

// Squared is like Distances, and gives their squares.
func (r *Ruler) Squared(ctx context.Context, from []int32, dst dense.Matrix) error {
	if r.points == nil {
		err := r.Distances(ctx, from, dst)
		for i := range from {
			floats.Mul(dst.Row(i), dst.Row(i))
		}
		return err
	}
	queries := dense.View(r.points.Subset(from).Flat(), r.points.Dim())
	for i, panel := range r.panels {
		if i%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		lo := i * r.panels[0].Cols
		dense.SquaredDistances(dst.Columns(lo, lo+panel.Cols), queries, panel)
	}
	return nil
}

// From fills dst with the distances from one row of space, and checks them.
func From(ctx context.Context, space metric.Space, row int, dst []float64) error {
	_, trusted := space.(*metric.Points)
	for j := range dst {
		if j%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if dst[j] = space.Distance(row, j); !trusted {
			if err := metric.CheckDistance(row, j, dst[j]); err != nil {
				return err
			}
		}
	}
	if trusted {
		return nil
	}
	return CheckExtent(floats.Max(dst))
}

// CheckExtent returns an error if the longest of some distances is not 0, and is
// too short to be squared safely.
func CheckExtent(longest float64) error {
	if 0 < longest && longest < metric.MinMagnitude {
		return fmt.Errorf("%w: the longest distance is %g, under %g; rescale the distances", metric.ErrRange, longest, metric.MinMagnitude)
	}
	return nil
}
