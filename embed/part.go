package embed

import (
	"context"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/pairwise"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/internal/prefix"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// A part is the rows that a method works on at once: the whole input, its
// distinct rows, or one component of their graph.
type part struct {
	space metric.Space     // nil if there is a graph
	graph *neighbors.Graph // connected; distances are the lengths of its paths
	names []int32          // the row of the input that each row is
	// whole is the number of rows in this part and those beside it. Default
	// numbers of landmarks go by it, so that many parts cost no more than one.
	whole int
}

func wholeSpace(space metric.Space) part {
	return part{space: space, names: prefix.Rows(space.Len()), whole: space.Len()}
}

func (p part) len() int { return len(p.names) }

// A partMethod embeds one part.
type partMethod func(ctx context.Context, s Settings, p part) (layout, error)

// A ruler fills row i of dst with the distances from row from[i] to every row.
type ruler func(from []int32, dst dense.Matrix) error

func (p part) ruler(ctx context.Context, workers int) (ruler, error) {
	grain, block := parallel.Grain(64*p.len()), func(from []int32, dst dense.Matrix) error {
		for i, row := range from {
			lengths, err := neighbors.Geodesic(ctx, p.graph, row)
			if err != nil {
				return err
			}
			copy(dst.Row(i), lengths)
		}
		return nil
	}
	if p.graph == nil {
		direct, err := pairwise.New(ctx, p.space)
		if err != nil {
			return nil, err
		}
		grain, block = max(grain, direct.Batch()), func(from []int32, dst dense.Matrix) error { return direct.Distances(ctx, from, dst) }
	}
	return func(from []int32, dst dense.Matrix) error {
		return parallel.Try(ctx, workers, len(from), grain, func(_, lo, hi int) error { return block(from[lo:hi], dst.Slice(lo, hi)) })
	}, nil
}
