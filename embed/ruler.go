package embed

import (
	"cmp"
	"context"
	"math"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/pairwise"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// A pathSpace measures along the shortest paths of a connected graph. A single
// distance costs as much as all from one row, so it is read through a ruler.
type pathSpace struct{ *neighbors.Graph }

func (p pathSpace) Distance(i, j int) float64 {
	lengths, _ := neighbors.Geodesic(context.Background(), p.Graph, int32(i)) // fails only if cancelled
	return lengths[j]
}

// A ruler measures from some rows of a space to all of them.
type ruler struct {
	paths  *neighbors.Graph // nil unless the space is a pathSpace
	direct *pairwise.Ruler
}

func newRuler(space metric.Space) ruler {
	if p, ok := space.(pathSpace); ok {
		return ruler{paths: p.Graph}
	}
	return ruler{direct: pairwise.New(space)}
}

// measure fills row i of dst with the distances from row from[i].
func (r ruler) measure(ctx context.Context, workers int, from []int32, dst dense.Matrix) error {
	grain := grainFor(64 * dst.Cols)
	if r.paths == nil {
		grain = max(grain, r.direct.Batch())
	}
	errs := make([]error, len(from))
	stopped := parallel.For(ctx, workers, len(from), grain, func(_, lo, hi int) {
		errs[lo] = r.measureBlock(ctx, from[lo:hi], dst.Slice(lo, hi))
	})
	return cmp.Or(stopped, cmp.Or(errs...))
}

func (r ruler) measureBlock(ctx context.Context, from []int32, dst dense.Matrix) error {
	if r.paths == nil {
		err := r.direct.Squared(ctx, from, dst)
		for at, squared := range dst.Data {
			dst.Data[at] = math.Sqrt(squared)
		}
		return err
	}
	for i, row := range from {
		lengths, err := neighbors.Geodesic(ctx, r.paths, row)
		if err != nil {
			return err
		}
		copy(dst.Row(i), lengths)
	}
	return nil
}
