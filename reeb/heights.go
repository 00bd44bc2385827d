package reeb

import (
	"context"
	"fmt"
	"slices"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// Heights returns the length of the shortest path from each vertex of g to the
// base of its component, and the bases. Unless [WithBase] names it, a base is the
// vertex furthest from the component's lowest row, and of several such the
// lowest row.
//
// The bases that were named come first, and the rest in order of their
// components' lowest rows.
func Heights(ctx context.Context, g *neighbors.Graph, opts ...Option) (height []float64, bases []int32, err error) {
	c := newConfig(opts)
	if err := c.checkVertices(g.Len()); err != nil {
		return nil, nil, err
	}
	labels, count := g.Components()
	bases, starts := c.starts(labels, count)
	if len(starts) > 0 {
		distance, err := neighbors.Geodesic(ctx, g, starts...)
		if err != nil {
			return nil, nil, err
		}
		furthest := c.best(labels, count, distance)
		for _, start := range starts {
			bases = append(bases, furthest[labels[start]])
		}
		c.report(0.5)
	}
	if height, err = neighbors.Geodesic(ctx, g, bases...); err != nil {
		return nil, nil, err
	}
	c.report(1)
	return height, bases, nil
}

// checkVertices returns an error unless the options suit a graph of n vertices.
func (c *config) checkVertices(n int) error {
	if n == 0 {
		return metric.Check(nil)
	}
	if c.rows != nil && len(c.rows) != n {
		return fmt.Errorf("%w: %d row numbers for %d vertices; give one for each", metric.ErrShape, len(c.rows), n)
	}
	for _, base := range c.bases {
		if uint(base) >= uint(n) {
			return fmt.Errorf("%w: base %d is not a row from 0 to %d", metric.ErrRange, base, n-1)
		}
	}
	return nil
}

func (c *config) row(v int32) int32 {
	if c.rows == nil {
		return v
	}
	return c.rows[v]
}

// starts returns the named bases, and the lowest row of each other component.
func (c *config) starts(labels []int32, count int) (named, starts []int32) {
	starts = c.best(labels, count, nil)
	for _, base := range c.bases {
		starts[labels[base]] = none
	}
	starts = slices.DeleteFunc(starts, func(v int32) bool { return v == none })
	slices.SortFunc(starts, func(u, v int32) int { return int(c.row(u)) - int(c.row(v)) })
	return slices.Clone(c.bases), starts
}

// best returns the vertex of each component that has the highest score, if there
// are scores, and then the lowest row.
func (c *config) best(labels []int32, count int, score []float64) []int32 {
	best := slices.Repeat([]int32{none}, count)
	for v := range int32(len(labels)) {
		switch rival := &best[labels[v]]; {
		case *rival == none:
			*rival = v
		case score != nil && score[v] != score[*rival]:
			if score[v] > score[*rival] {
				*rival = v
			}
		case c.row(v) < c.row(*rival):
			*rival = v
		}
	}
	return best
}
