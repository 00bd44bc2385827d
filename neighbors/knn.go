package neighbors

import (
	"context"
	"fmt"

	"github.com/skeleton/skeleton/metric"
)

// KNN joins two rows of space if either is among the k nearest to the other.
// Of rows at the same distance the lower is nearer. If k is not less than the
// number of rows, all are joined.
func KNN(ctx context.Context, space metric.Space, k int, opts ...Option) (*Graph, error) {
	c := newConfig(opts)
	n, k, err := checkSearch(space, k)
	if err != nil {
		return nil, err
	}
	if err := c.checkSize(float64(n)*float64(min(2*k, n-1)), "lower k"); err != nil {
		return nil, err
	}
	way, err := c.chooseWay(ctx, space, k)
	if err != nil {
		return nil, err
	}
	g, err := way.graph(ctx)
	if err == nil {
		c.progress.finish()
	}
	return g, err
}

// Nearest lists the k nearest other rows to each row of space, or all of them
// if there are fewer.
func Nearest(ctx context.Context, space metric.Space, k int, opts ...Option) (*Lists, error) {
	c := newConfig(opts)
	n, k, err := checkSearch(space, k)
	if err != nil {
		return nil, err
	}
	if err := c.checkSize(float64(n)*float64(k), "lower k"); err != nil {
		return nil, err
	}
	way, err := c.chooseWay(ctx, space, k)
	if err != nil {
		return nil, err
	}
	lists, err := way.lists(ctx)
	if err == nil {
		c.progress.finish()
	}
	return lists, err
}

// checkSearch returns the number of rows, and of neighbours that each can have.
func checkSearch(space metric.Space, k int) (rows, clamped int, err error) {
	if err := metric.Check(space); err != nil {
		return 0, 0, err
	}
	return space.Len(), min(k, space.Len()-1), checkK(k)
}

func checkK(k int) error {
	if k < 1 {
		return fmt.Errorf("%w: k is %d; ask for at least 1 neighbour", metric.ErrOption, k)
	}
	return nil
}
