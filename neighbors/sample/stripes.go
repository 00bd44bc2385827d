package sample

import (
	"context"
	"slices"

	"github.com/skeleton/skeleton/internal/unionfind"
	"github.com/skeleton/skeleton/metric"
)

const (
	// The stripeK nearest neighbours of a point lie in its own scan line or slice.
	stripeK = 8
	// In a thinned cloud, its acrossK nearest reach the next one.
	acrossK = 6
	// It takes this many pieces side by side to be stripes and not shapes.
	fewestStripes = 8
	// In stripes, over this share of a thinned cloud has a neighbour in another piece.
	stripedShare = 0.7
	// A cloud that thinning would leave with fewer points than this gets
	// wideK neighbours instead.
	fewestThinned, wideK = 2000, 32
)

// thinStripes thins a cloud that is made of scan lines or slices, at random,
// until neighbours reach from one to the next.
func (c *cloud) thinStripes(ctx context.Context) error {
	n := len(c.rows)
	pieces := c.pieces(stripeK)
	for factor := thinning; ; factor *= thinning {
		// A piece must stay large, or its points would run out of neighbours anyway.
		large := where(n, func(i int32) bool {
			size := pieces.Size(i)
			return size >= 2*acrossK*factor && size <= 2*n/fewestStripes
		})
		if 2*len(large) < n {
			return nil
		}
		chosen := c.choose(n, n/factor)
		striped, err := c.isStriped(ctx, pieces, where(n, func(i int32) bool { return chosen[i] }))
		if err != nil {
			return err
		}
		if striped && factor == thinning && n/factor < fewestThinned {
			c.leastK = wideK
			return c.search(ctx, c.rows)
		}
		if striped {
			return c.keep(ctx, func(i int32) bool { return chosen[i] })
		}
	}
}

func (c *cloud) isStriped(ctx context.Context, pieces unionfind.Sets, members []int32) (bool, error) {
	lists, err := c.nearest(ctx, metric.Subset(c.space, members), acrossK)
	if err != nil {
		return false, err
	}
	beside := 0
	for i, member := range members {
		near, _ := lists.Row(i)
		if slices.ContainsFunc(near, func(j int32) bool { return pieces.Find(members[j]) != pieces.Find(member) }) {
			beside++
		}
	}
	return float64(beside) > stripedShare*float64(len(members)), nil
}
