package neighbors

import (
	"context"
	"fmt"
	"math"

	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

// KNN joins two rows of space if either is among the k nearest to the other.
// Of rows at the same distance the lower is nearer. If k is not less than the
// number of rows, all are joined.
func KNN(ctx context.Context, space metric.Space, k int, opts ...Option) (*Graph, error) {
	lists, err := Nearest(ctx, space, k, opts...)
	if err != nil {
		return nil, err
	}
	return lists.Graph(), nil
}

// Nearest lists the k nearest other rows to each row of space, or all of them
// if there are fewer.
func Nearest(ctx context.Context, space metric.Space, k int, opts ...Option) (*Lists, error) {
	c := newConfig(opts)
	if err := metric.Check(space); err != nil {
		return nil, err
	}
	if k < 1 {
		return nil, fmt.Errorf("%w: k is %d; ask for at least 1 neighbour", metric.ErrOption, k)
	}
	n := space.Len()
	k = min(k, n-1)
	if err := c.checkSize(float64(n)*float64(k), "lower k"); err != nil {
		return nil, err
	}
	l := &Lists{k, make([]int32, n*k), make([]float64, n*k), n}
	err := parallel.For(ctx, c.workers, n, 16, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			index, distance := l.Row(i)
			for e := range distance {
				distance[e] = math.Inf(1)
			}
			for j := range n {
				if d := space.Distance(i, j); j != i && d < distance[k-1] {
					e := k - 1
					for ; e > 0 && d < distance[e-1]; e-- {
						index[e], distance[e] = index[e-1], distance[e-1]
					}
					index[e], distance[e] = int32(j), d
				}
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return l, nil
}

// Radius joins two rows of space if they are at most r apart.
func Radius(ctx context.Context, space metric.Space, r float64, opts ...Option) (*Graph, error) {
	if err := metric.Check(space); err != nil {
		return nil, err
	}
	var edges []Edge
	for i := range space.Len() {
		for j := range i {
			if d := space.Distance(i, j); d <= r {
				edges = append(edges, Edge{i, j, d})
			}
		}
	}
	return FromEdges(space.Len(), edges)
}
