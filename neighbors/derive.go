package neighbors

import (
	"context"
	"fmt"
	"slices"

	"github.com/skeleton/skeleton/metric"
)

// WithEdges returns a copy of g with more edges, taken as by [FromEdges].
func (g *Graph) WithEdges(ctx context.Context, edges []Edge) (*Graph, error) {
	const batchSize = 1024
	if err := checkEdges(g.Len(), edges); err != nil {
		return nil, err
	}
	return assemble(ctx, g.Len(), func(yield func([]Edge) bool) {
		batch := make([]Edge, 0, batchSize)
		for e := range g.Edges() {
			if batch = append(batch, e); len(batch) == batchSize {
				if !yield(batch) {
					return
				}
				batch = batch[:0]
			}
		}
		_ = yield(batch) && yield(edges)
	})
}

// Subgraph returns the graph whose row i is row rows[i] of g, with the edges
// among those rows. They must rise.
func (g *Graph) Subgraph(ctx context.Context, rows []int32) (*Graph, error) {
	if err := checkRows(len(rows)); err != nil {
		return nil, err
	}
	number, most := slices.Repeat([]int32{-1}, g.Len()), 0
	for i, row := range rows {
		if uint(row) >= uint(g.Len()) || i > 0 && row <= rows[i-1] {
			return nil, fmt.Errorf("%w: entry %d is row %d; rows must rise, without repeats, from 0 to at most %d", metric.ErrRange, i, row, g.Len()-1)
		}
		number[row] = int32(i)
		most += len(g.Neighbors(int(row)))
	}
	sub := &Graph{make([]int, len(rows)+1), make([]int32, 0, most), make([]float64, 0, most)}
	for i := range rowsUntilDone(ctx, len(rows)) {
		lengths := g.Lengths(int(rows[i]))
		for e, j := range g.Neighbors(int(rows[i])) {
			if number[j] >= 0 {
				sub.index, sub.lengths = append(sub.index, number[j]), append(sub.lengths, lengths[e])
			}
		}
		sub.offsets[i+1] = len(sub.index)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return sub, nil
}
