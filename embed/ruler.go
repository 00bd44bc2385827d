package embed

import (
	"cmp"
	"context"
	"math"
	"slices"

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

// cachedRows is about how many rows of a graph fit the processor's cache.
const cachedRows = 5000

// A ruler measures from some rows of a space to all of them.
type ruler struct {
	direct *pairwise.Ruler // nil if the space is a pathSpace
	paths  *neighbors.Graph
	place  []int32 // the number in paths of each row
}

func newRuler(ctx context.Context, space metric.Space) (ruler, error) {
	p, ok := space.(pathSpace)
	if !ok {
		return ruler{direct: pairwise.New(space)}, nil
	}
	if p.Len() <= cachedRows {
		return ruler{paths: p.Graph, place: firstRows(p.Len())}, nil
	}
	// In breadth-first order, neighbours lie near each other in memory.
	order, place := make([]int32, 1, p.Len()), slices.Repeat([]int32{-1}, p.Len())
	place[0] = 0
	for at := 0; at < len(order) && ctx.Err() == nil; at++ {
		for _, j := range p.Neighbors(int(order[at])) {
			if place[j] < 0 {
				place[j], order = int32(len(order)), append(order, j)
			}
		}
	}
	paths, err := subgraph(ctx, p.Graph, order, place)
	return ruler{paths: paths, place: place}, err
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
		lengths, err := neighbors.Geodesic(ctx, r.paths, r.place[row])
		if err != nil {
			return err
		}
		gather(dst.Row(i), lengths, r.place)
	}
	return nil
}
