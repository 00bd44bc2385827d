package mgr

import (
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/internal/unionfind"
	"github.com/skeleton/skeleton/neighbors"
)

// A flood runs bounded searches from several rows, each at the cost of the rows
// that it reaches.
type flood struct {
	graph    *neighbors.Graph
	barred   []bool
	distance []float64 // +Inf where the last search did not reach
	source   []int32   // the place of the nearest source in its list
	reached  []int32
	queue    heap.Min
}

func newFlood(g *neighbors.Graph) *flood {
	n := g.Len()
	return &flood{graph: g, barred: make([]bool, n), distance: slices.Repeat([]float64{math.Inf(1)}, n), source: make([]int32, n)}
}

// spread returns the rows within reach of the sources, nearest first. The next
// search overwrites them. It stops short once ctx is done.
func (f *flood) spread(ctx context.Context, sources []int32, reach float64) []int32 {
	for _, row := range f.reached {
		f.distance[row] = math.Inf(1)
	}
	f.queue.Reset()
	for i, row := range sources {
		f.distance[row], f.source[row] = 0, int32(i)
		f.queue.Push(0, row)
	}
	for f.reached = f.reached[:0]; f.queue.Len() > 0 && ctx.Err() == nil; {
		d, row := f.queue.Pop()
		if d > f.distance[row] {
			continue
		}
		f.reached = append(f.reached, row)
		lengths := f.graph.Lengths(int(row))
		for i, next := range f.graph.Neighbors(int(row)) {
			if far := d + lengths[i]; far < f.distance[next] && far <= reach && !f.barred[next] {
				f.distance[next], f.source[next] = far, f.source[row]
				f.queue.Push(far, next)
			}
		}
	}
	return f.reached
}

// components groups rows that are linked by steps of at most scale. Two floods
// of half that depth meet on some edge of any such step.
func (f *flood) components(ctx context.Context, rows []int32, scale float64) [][]int32 {
	sets := unionfind.New(len(rows))
	for _, row := range f.spread(ctx, rows, scale/2) {
		lengths := f.graph.Lengths(int(row))
		for i, next := range f.graph.Neighbors(int(row)) {
			if next > row && f.distance[row]+lengths[i]+f.distance[next] <= scale {
				sets.Union(f.source[row], f.source[next])
			}
		}
	}
	labels, count := sets.Labels()
	groups := make([][]int32, count)
	for i, label := range labels {
		groups[label] = append(groups[label], rows[i])
	}
	return groups
}
