package embed

import (
	"cmp"
	"context"
	"fmt"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// interpolatedNeighbors is how many rows an extra point is placed among.
const interpolatedNeighbors = 20

// Interpolate carries extra points, such as the curves of a skeleton, into an
// embedding of input made by any method. Each is written as a combination of the
// nearest rows of input, and gets the same combination of their places in
// embedded. A point equal to a row gets that row's place. One at a tear goes to
// the side of its nearest row, so a curve that crosses a tear jumps over it.
//
// The extra points are measured by the metric of input. Of the settings, Dim and
// Seed are not used.
func Interpolate(ctx context.Context, input, embedded, extra *metric.Points, s Settings) (*metric.Points, error) {
	if err := cmp.Or(metric.Check(input), metric.Check(embedded)); err != nil {
		return nil, err
	}
	if input.Len() != embedded.Len() {
		return nil, fmt.Errorf("%w: the input has %d rows and its embedding %d; give the same rows", metric.ErrShape, input.Len(), embedded.Len())
	}
	s.Dim = embedded.Dim()
	s, err := s.Resolve(extra)
	if err != nil {
		return nil, err
	}
	index, err := neighbors.NewIndex(ctx, input, s.during(0, 0.8).search()...)
	if err != nil {
		return nil, err
	}
	lists, err := index.NearestAll(ctx, extra, interpolatedNeighbors)
	if err != nil {
		return nil, err
	}
	y, err := blendAll(ctx, s.Workers, coordinates(embedded), input.Distance, lists)
	r, err := s.finish(layout{y: y}, err)
	if err != nil {
		return nil, err
	}
	return r.Points, nil
}
