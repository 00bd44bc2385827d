package neighbors

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/skeleton/skeleton/internal/prefix"
	"github.com/skeleton/skeleton/metric"
)

// An Edge joins two rows, in either direction.
type Edge struct {
	From, To int
	Length   float64
}

// FromEdges returns the graph on n rows with the given edges, in linear time.
// Self-loops are dropped, and of repeated edges the shortest is kept. Lengths
// must be finite and not negative.
func FromEdges(n int, edges []Edge) (*Graph, error) {
	if err := checkEdges(n, edges); err != nil {
		return nil, err
	}
	return assemble(context.Background(), n, slices.Values([][]Edge{edges}))
}

func checkEdges(n int, edges []Edge) error {
	if err := checkRows(n); err != nil {
		return err
	}
	for i, e := range edges {
		if uint(e.From) >= uint(n) || uint(e.To) >= uint(n) {
			return fmt.Errorf("%w: edge %d joins rows %d and %d; number the rows from 0 to %d", metric.ErrRange, i, e.From, e.To, n-1)
		}
		if err := metric.CheckDistance(e.From, e.To, e.Length); err != nil {
			return fmt.Errorf("edge %d: %w", i, err)
		}
	}
	return nil
}

// assemble builds a graph from batches of valid edges, which it reads twice.
//
// It never sorts. Each edge is filed under its higher row. Dealing those out, row
// by row, to their lower rows puts the upper part of each row in order and brings
// repeats together. Dealing the upper parts back fills the lower parts.
func assemble(ctx context.Context, n int, batches iter.Seq[[]Edge]) (*Graph, error) {
	lower := fileUnderHigher(ctx, n, batches)
	g, below := lower.makeRoom(ctx)
	lower.dealToLower(ctx, g, below)
	g.mirrorUpper(ctx, below)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return g, nil
}

// A halfGraph lists only each row's lower neighbours, in any order, with repeats.
type halfGraph struct{ Graph }

func fileUnderHigher(ctx context.Context, n int, batches iter.Seq[[]Edge]) *halfGraph {
	next := make([]int, n+2)
	for edges := range batches {
		if ctx.Err() != nil {
			break
		}
		for _, e := range edges {
			if e.From != e.To {
				next[max(e.From, e.To)+2]++
			}
		}
	}
	prefix.Sum(next)
	index, lengths := make([]int32, next[n+1]), make([]float64, next[n+1])
	for edges := range batches {
		if ctx.Err() != nil {
			break
		}
		for _, e := range edges {
			if e.From != e.To {
				at := &next[max(e.From, e.To)+1]
				index[*at], lengths[*at] = int32(min(e.From, e.To)), e.Length
				*at++
			}
		}
	}
	return &halfGraph{Graph{next[:n+1], index, lengths}}
}

// makeRoom returns a blank graph of the right shape, and the number of lower
// neighbours of each row.
func (h *halfGraph) makeRoom(ctx context.Context) (g *Graph, below []int32) {
	n := h.Len()
	offsets, latest := make([]int, n+1), make([]int32, n)
	below = make([]int32, n)
	for i := range rowsUntilDone(ctx, n) {
		distinct := 0
		for _, j := range h.Neighbors(int(i)) {
			fresh := oneIf(latest[j] != i)
			latest[j] = i
			offsets[j+1] += fresh
			distinct += fresh
		}
		offsets[i+1], below[i] = distinct, int32(distinct)
	}
	prefix.Sum(offsets)
	return &Graph{offsets, make([]int32, offsets[n]), make([]float64, offsets[n])}, below
}

func (h *halfGraph) dealToLower(ctx context.Context, g *Graph, below []int32) {
	type cursor struct{ filled, latest int32 }
	cursors := make([]cursor, len(below))
	for i := range rowsUntilDone(ctx, len(below)) {
		cursors[i].filled = below[i]
		lengths := h.Lengths(int(i))
		for e, j := range h.Neighbors(int(i)) {
			c := &cursors[j]
			at := g.offsets[j] + int(c.filled)
			if c.latest == i {
				g.lengths[at-1] = min(g.lengths[at-1], lengths[e])
				continue
			}
			g.index[at], g.lengths[at], *c = i, lengths[e], cursor{c.filled + 1, i}
		}
	}
}

func (g *Graph) mirrorUpper(ctx context.Context, below []int32) {
	filled := make([]int32, len(below))
	for j := range rowsUntilDone(ctx, len(below)) {
		for e := g.offsets[j] + int(below[j]); e < g.offsets[j+1]; e++ {
			i := g.index[e]
			at := g.offsets[i] + int(filled[i])
			g.index[at], g.lengths[at] = j, g.lengths[e]
			filled[i]++
		}
	}
}
