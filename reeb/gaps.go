package reeb

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// partners is how many of the nearest other tips each tip is tried with.
const partners = 16

// A gap runs between the facing sides of two tips.
type gap struct {
	neighbors.Edge
	extremes neighbors.Edge // between the highest or lowest vertices of the tips
	widths   float64        // of both tips
}

// findGaps returns the gaps of at most the given distance, shortest first.
func findGaps(ctx context.Context, space metric.Space, tips []tip, distance float64, workers int) ([]gap, error) {
	if len(tips) < 2 {
		return nil, nil
	}
	extremes := make([]int32, len(tips))
	for i, t := range tips {
		extremes[i] = t.vertices[0]
	}
	near, err := neighbors.KNN(ctx, metric.Subset(space, extremes), partners, neighbors.WithWorkers(workers))
	if err != nil {
		return nil, err
	}
	var gaps []gap
	for i, a := range tips {
		for k, j := range near.Neighbors(i) {
			if int(j) > i {
				break
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if e := closest(space, a.vertices, tips[j].vertices); e.Length <= distance {
				between := neighbors.Edge{From: int(extremes[i]), To: int(extremes[j]), Length: near.Lengths(i)[k]}
				gaps = append(gaps, gap{e, between, a.width + tips[j].width})
			}
		}
	}
	slices.SortStableFunc(gaps, func(a, b gap) int { return cmp.Compare(a.Length, b.Length) })
	return gaps, nil
}

// closest returns a vertex of a and one of b that are each the nearest to the
// other. It steps back and forth from a[0], in linear time for each step.
func closest(space metric.Space, a, b []int32) neighbors.Edge {
	best := neighbors.Edge{Length: math.Inf(1)}
	for from := a[0]; ; a, b = b, a {
		to, length := least(b, func(v int32) float64 { return space.Distance(int(from), int(v)) })
		if !(length < best.Length) {
			return best
		}
		best, from = neighbors.Edge{From: int(min(from, to)), To: int(max(from, to)), Length: length}, to
	}
}
