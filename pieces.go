package skeleton

import (
	"context"
	"slices"

	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors/sample"
)

const (
	// A skeleton under this many of its radii long is that of a shapeless mass.
	massRadii = 16
	// A patch of patchRows is in pieces if none holds over pieceShare of it.
	patchRows, pieceShare = 2000, 0.5
)

// hidesPieces reports whether d shows one mass where all the rows would show
// many separate shapes. Subsets that hold a few rows of each agree with one
// another, so it looks at a small patch in full.
func (c *config) hidesPieces(ctx context.Context, d *sketch) (bool, error) {
	g, radii := d.curves(), 0.0
	for i, arc := range g.Arcs {
		radii += arc.Length / g.ruler(i).meanRadius()
	}
	if !(radii < massRadii) {
		return false, nil
	}
	return gauge.Watch(ctx, d.Space, func(ctx context.Context, space metric.Space) (bool, error) {
		centre := d.row(int32(d.Sample.Graph.Len() / 2))
		patch := heap.Best{Rows: make([]int32, patchRows), Distances: make([]float64, patchRows)}
		patch.Reset()
		for row := range space.Len() {
			patch.Offer(int32(row), space.Distance(centre, row))
		}
		s, err := sample.New(ctx, metric.Subset(space, patch.Rows),
			sample.WithSeed(c.seed), sample.WithWorkers(c.workers), sample.WithMemoryLimit(c.memoryLimit))
		if err != nil {
			return false, err
		}
		labels, count := s.Graph.Components()
		sizes := make([]int, count)
		for _, label := range labels {
			sizes[label]++
		}
		return float64(slices.Max(sizes)) <= pieceShare*float64(len(labels)), nil
	})
}
