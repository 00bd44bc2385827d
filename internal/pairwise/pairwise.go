// Package pairwise measures from a few rows of a space to all of its rows.
package pairwise

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/metric"
)

// panelWidth is the number of points in a panel.
const panelWidth = 64

// A Ruler measures in one space. It is safe for concurrent use.
type Ruler struct {
	space  metric.Space
	points *metric.Points // nil unless the space is Euclidean
	panels []dense.Matrix // the points as columns, in groups that fit the cache
}

// New returns a ruler for space. It copies the coordinates of Euclidean points.
func New(space metric.Space) *Ruler {
	r := &Ruler{space: space}
	if p, ok := space.(*metric.Points); ok && p.Metric() == metric.Euclidean {
		r.points = p
		x := dense.View(p.Flat(), p.Dim())
		for lo := 0; lo < x.Rows; lo += panelWidth {
			r.panels = append(r.panels, x.Slice(lo, min(x.Rows, lo+panelWidth)).Transpose())
		}
	}
	return r
}

// Squared fills row i of dst with the squared distances from row from[i].
func (r *Ruler) Squared(ctx context.Context, from []int32, dst dense.Matrix) error {
	if r.points == nil {
		for i, row := range from {
			if err := From(ctx, r.space, int(row), dst.Row(i)); err != nil {
				return err
			}
			floats.Mul(dst.Row(i), dst.Row(i))
		}
		return nil
	}
	clear(dst.Data)
	queries := dense.View(r.points.Subset(from).Flat(), r.points.Dim())
	for i, panel := range r.panels {
		if i%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		dense.AddSquaredDistances(dst.Columns(i*panelWidth, i*panelWidth+panel.Cols), queries, panel)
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
	return nil
}
