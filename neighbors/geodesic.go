package neighbors

import (
	"context"
	"fmt"
	"math"

	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/metric"
)

// Geodesic returns the length of the shortest path from each row of g to the
// nearest of the sources, or +Inf where there is no path.
func Geodesic(ctx context.Context, g *Graph, sources ...int32) ([]float64, error) {
	if err := checkRows(g.Len()); err != nil {
		return nil, err
	}
	distances := make([]float64, g.Len())
	for i := range distances {
		distances[i] = math.Inf(1)
	}
	var queue heap.Min
	for _, source := range sources {
		if source < 0 || int(source) >= g.Len() {
			return nil, fmt.Errorf("%w: source %d is not a row from 0 to %d", metric.ErrRange, source, g.Len()-1)
		}
		distances[source] = 0
		queue.Push(0, source)
	}
	for step := 0; queue.Len() > 0; step++ {
		if step%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		d, i := queue.Pop()
		if d > distances[i] {
			continue
		}
		lengths := g.Lengths(int(i))
		for e, j := range g.Neighbors(int(i)) {
			if through := d + lengths[e]; through < distances[j] {
				distances[j] = through
				queue.Push(through, j)
			}
		}
	}
	return distances, nil
}
