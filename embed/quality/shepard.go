package quality

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/skeleton/skeleton/internal/pairwise"
	"github.com/skeleton/skeleton/metric"
)

// A Pair is two rows, with their distance in the input and in the output.
type Pair struct {
	I, J          int32
	Input, Output float64
}

// Shepard returns the points of a Shepard diagram: every pair of rows if there
// are at most limit, and otherwise that many, drawn at random.
func Shepard(ctx context.Context, input, output metric.Space, limit int, opts ...Option) ([]Pair, error) {
	c, err := compare(input, output, opts)
	if err != nil {
		return nil, err
	}
	if limit < 1 {
		return nil, fmt.Errorf("%w: a limit of %d pairs; ask for at least 1", metric.ErrOption, limit)
	}
	pairs, err := c.pairs(ctx, limit)
	if err == nil {
		c.progress(1)
	}
	return pairs, err
}

func (c *comparison) pairs(ctx context.Context, limit int) ([]Pair, error) {
	all := int64(c.n) * int64(c.n-1) / 2
	count := min(all, int64(limit))
	if err := c.reserve(int(count), 3, "ask for fewer pairs"); err != nil {
		return nil, err
	}
	pairs, random := make([]Pair, count), rand.New(rand.NewPCG(c.seed, 2))
	i, j, longestIn, longestOut := 0, 0, 0.0, 0.0
	for at := range pairs {
		if count < all {
			i = random.IntN(c.n)
			j = (i + 1 + random.IntN(c.n-1)) % c.n
		} else if j++; j == c.n {
			i, j = i+1, i+2
		}
		p := Pair{int32(min(i, j)), int32(max(i, j)), c.input.Distance(i, j), c.output.Distance(i, j)}
		if err := cmp.Or(ctx.Err(), metric.CheckDistance(i, j, p.Input), metric.CheckDistance(i, j, p.Output)); err != nil {
			return nil, err
		}
		pairs[at], longestIn, longestOut = p, max(longestIn, p.Input), max(longestOut, p.Output)
	}
	if err := cmp.Or(pairwise.CheckExtent(longestIn), pairwise.CheckExtent(longestOut)); err != nil {
		return nil, err
	}
	return pairs, nil
}

// Proximity returns the distance in the input from one row to every row. Shading
// a map by it shows that row's true neighbours, wherever they were drawn.
func Proximity(ctx context.Context, input metric.Space, row int, opts ...Option) ([]float64, error) {
	c, err := compare(input, input, opts)
	if err != nil {
		return nil, err
	}
	if row < 0 || row >= input.Len() {
		return nil, fmt.Errorf("%w: there is no row %d; choose one from 0 to %d", metric.ErrRange, row, input.Len()-1)
	}
	distances := make([]float64, input.Len())
	if err := pairwise.From(ctx, input, row, distances); err != nil {
		return nil, err
	}
	c.progress(1)
	return distances, nil
}
