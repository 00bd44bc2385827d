package skeleton

import (
	"context"
	"fmt"

	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// checkExtent refuses a space whose distances are too small to be squared.
func checkExtent(ctx context.Context, space metric.Space) error {
	extent, err := gauge.Watch(ctx, space, func(_ context.Context, space metric.Space) (extent float64, _ error) {
		for row := 1; row < space.Len() && extent < metric.MinMagnitude; row++ {
			extent = max(extent, space.Distance(0, row))
		}
		return extent, nil
	})
	if 0 < extent && extent < metric.MinMagnitude {
		return fmt.Errorf("%w: all rows lie within %g of the first, under %g; rescale the distances", metric.ErrRange, extent, metric.MinMagnitude)
	}
	return err
}

// checkLengths is like checkExtent for a graph.
func checkLengths(graph *neighbors.Graph) error {
	longest := 0.0
	for v := 0; v < graph.Len() && longest < metric.MinMagnitude; v++ {
		for _, length := range graph.Lengths(v) {
			longest = max(longest, length)
		}
	}
	if 0 < longest && longest < metric.MinMagnitude {
		return fmt.Errorf("%w: the longest edge is %g, under %g; rescale the lengths", metric.ErrRange, longest, metric.MinMagnitude)
	}
	return nil
}
