package reeb

import (
	"context"
	"slices"

	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/internal/prefix"
)

// A ranked is a complex whose vertices go by their rank in order of height.
// Edges are numbered by their lower end, and then by their upper end.
type ranked struct {
	complex *complex.Complex
	order   []int32 // the vertex of each rank
	first   []int32 // rank v is the lower end of edges first[v] to first[v+1]
	top     []int32 // the upper end of each edge
}

const rankGrain = 4096

func newRanked(ctx context.Context, c *complex.Complex, order []int32, workers int) (*ranked, error) {
	g, n := c.Graph(), len(order)
	r := &ranked{c, order, make([]int32, n+1), make([]int32, g.NumEdges())}
	rank := ranks(order)
	err := parallel.For(ctx, workers, n, rankGrain, func(_, lo, hi int) {
		for v := lo; v < hi; v++ {
			own, count := rank[v], int32(0)
			for _, w := range g.Neighbors(v) {
				count += less(own, rank[w])
			}
			r.first[own+1] = count
		}
	})
	if err != nil {
		return nil, err
	}
	prefix.Sum(r.first)
	return r, parallel.For(ctx, workers, n, rankGrain, func(_, lo, hi int) {
		var above []int32
		for v := lo; v < hi; v++ {
			all := g.Neighbors(v)
			above = slices.Grow(above[:0], len(all))[:len(all)]
			own, count := rank[v], int32(0)
			for _, w := range all {
				above[count] = rank[w]
				count += less(own, rank[w])
			}
			sortDistinct(r.above(own), above[:count])
		}
	})
}

// above returns the higher neighbours of v, lowest first.
func (r *ranked) above(v int32) []int32 { return r.top[r.first[v]:r.first[v+1]] }

// less is 1 if a < b and otherwise 0, without a branch. a-b must not overflow.
func less(a, b int32) int32 { return int32(uint32(a-b) >> 31) }

// sortDistinct writes src to dst in rising order.
func sortDistinct(dst, src []int32) {
	if len(src) > 24 {
		copy(dst, src)
		slices.Sort(dst)
		return
	}
	// Counting costs less than the branches that a sort would mispredict.
	for _, x := range src {
		place := int32(0)
		for _, y := range src {
			place += less(y, x)
		}
		dst[place] = x
	}
}
