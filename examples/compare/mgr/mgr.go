// Package mgr is the metric graph reconstruction of Aanjaneya, Chazal, Chen,
// Glisse, Guibas and Morozov (2011), a rival of the Reeb skeleton.
//
// It has one scale r, and measures along a neighbour graph. A row is on an edge
// if the shell from r to 5r/3 around it has exactly two components at scale 4r/3.
// All rows within 2r of one that fails that test are branch points. At scale 2r,
// the components of the branch points are the nodes, and those of the rest are
// the edges.
package mgr

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// A Graph is a multigraph whose nodes and edges are sets of rows.
type Graph struct {
	// Nodes lists the rows of each node. A bare circle is given one.
	Nodes [][]int32
	Edges []Edge
}

// An Edge joins two nodes, which may be the same.
type Edge struct {
	From, To int
	// Rows are in order from From to To.
	Rows []int32
	// Length is that of the rows' stretch, and 2r more at each end.
	Length float64
}

// Reconstruct returns the graph that g looks like at scale r. To bound the work,
// it tests the shells of rows at least r/4 apart, which stand for those near them.
func Reconstruct(ctx context.Context, g *neighbors.Graph, r float64) (*Graph, error) {
	if g.Len() == 0 {
		return nil, metric.Check(nil)
	}
	if !(r > 0) || math.IsInf(r, 1) {
		return nil, fmt.Errorf("%w: the scale is %v; make it finite and over 0", metric.ErrOption, r)
	}
	f := newFlood(g)
	seeds, err := f.branchSeeds(ctx, r)
	if err != nil {
		return nil, err
	}
	branching := slices.Clone(f.spread(ctx, seeds, 2*r))
	isBranch := make([]bool, g.Len())
	for _, row := range branching {
		isBranch[row] = true
	}
	var rest []int32
	for row, is := range isBranch {
		if !is {
			rest = append(rest, int32(row))
		}
	}
	result := &Graph{Nodes: f.components(ctx, branching, 2*r)}
	nodeOf, nearestNode := make([]int, g.Len()), make([]int, g.Len())
	for node, rows := range result.Nodes {
		for _, row := range rows {
			nodeOf[row] = node
		}
	}
	for _, row := range f.spread(ctx, branching, math.Inf(1)) {
		nearestNode[row] = nodeOf[branching[f.source[row]]]
	}
	stretches := f.components(ctx, rest, 2*r)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	f.barred = isBranch
	for _, rows := range stretches {
		ordered, last := []int32(nil), rows[0]
		for range 2 { // to one end, and from there to the other
			ordered = slices.Clone(f.spread(ctx, []int32{last}, math.Inf(1)))
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			last = ordered[len(ordered)-1]
		}
		result.Edges = append(result.Edges, Edge{nearestNode[ordered[0]], nearestNode[last], ordered, f.distance[last] + 4*r})
	}
	slices.SortStableFunc(result.Edges, func(a, b Edge) int { return cmp.Or(a.From-b.From, a.To-b.To) })
	return result, nil
}

// branchSeeds returns the tested rows whose shells do not have two components,
// and one row of each component of the graph that has none of those.
func (f *flood) branchSeeds(ctx context.Context, r float64) ([]int32, error) {
	component, count := f.graph.Components()
	covered, seeded := make([]bool, f.graph.Len()), make([]bool, count)
	var seeds, shell []int32
	for row := range int32(f.graph.Len()) {
		if covered[row] {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		shell = shell[:0]
		for _, other := range f.spread(ctx, []int32{row}, 5*r/3) {
			if d := f.distance[other]; d > r {
				shell = append(shell, other)
			} else if d < r/4 {
				covered[other] = true
			}
		}
		if len(f.components(ctx, shell, 4*r/3)) != 2 {
			seeds, seeded[component[row]] = append(seeds, row), true
		}
	}
	for row, c := range component {
		if !seeded[c] {
			seeds, seeded[c] = append(seeds, int32(row)), true
		}
	}
	return seeds, ctx.Err()
}
