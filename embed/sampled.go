package embed

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/internal/landmark"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/internal/prefix"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

const (
	// sampledNeighbors is how many landmarks a row is placed among.
	sampledNeighbors = 10
	// pathBudget bounds rows × landmarks where each landmark costs a search of the graph.
	pathBudget = 50_000_000
)

// A tableMethod embeds rows given all their distances, which it may overwrite.
type tableMethod func(ctx context.Context, s Settings, table dense.Matrix) (layout, error)

// defaultSample is how many rows a quadratic method takes, given the most it can.
func defaultSample(p part, most int) int {
	if p.graph != nil {
		return min(most, max(256, pathBudget/p.whole))
	}
	return most
}

// bySample runs a quadratic method on up to count rows, drawn evenly so that
// their density is that of the data, and interpolates the others.
func bySample(ctx context.Context, s Settings, p part, count int, method tableMethod) (layout, error) {
	n := p.len()
	count = min(count, n)
	if err := s.reserve(count, count, "set Landmarks lower, or use TSNE, Isomap or Eigenmaps"); err != nil {
		return layout{}, err
	}
	if count == n {
		all, err := chooseLandmarks(ctx, s.during(0, 0.2), p, n)
		if err != nil {
			return layout{}, err
		}
		return method(ctx, s.during(0.2, 0.99), all.distance)
	}
	rows := prefix.Rows(n)
	rand.New(rand.NewPCG(s.Seed, 4)).Shuffle(n, func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	rows = rows[:count]
	slices.Sort(rows)
	survey := surveySpace
	if p.graph != nil {
		survey = surveyGraph
	}
	table, nearest, err := survey(ctx, s.during(0, 0.2), p, rows)
	if err != nil {
		return layout{}, err
	}
	spare := dense.New(count, count)
	for i := 0; i < count && ctx.Err() == nil; i++ {
		copy(spare.Row(i), table.Row(i))
	}
	l, err := method(ctx, s.during(0.2, 0.9), spare)
	if err != nil {
		return layout{}, err
	}
	l.Landmarks = count
	l.y, err = blendAll(ctx, s.Workers, l.y, func(i, j int) float64 { return table.Row(i)[j] }, nearest)
	return l, err
}

// surveySpace returns the distances among some rows, and the nearest of them to
// each row.
func surveySpace(ctx context.Context, s Settings, p part, rows []int32) (table dense.Matrix, nearest *neighbors.Lists, err error) {
	if nearest, err = landmark.Nearest(ctx, p.space, rows, sampledNeighbors, s.Workers, s.MemoryLimit); err != nil {
		return table, nil, err
	}
	all, err := chooseLandmarks(ctx, s.during(0.5, 1), wholeSpace(metric.Subset(p.space, rows)), len(rows))
	return all.distance, nearest, err
}

// surveyGraph is surveySpace along a graph, where one search serves both ends.
// It never holds all the distances that it sees.
func surveyGraph(ctx context.Context, s Settings, p part, rows []int32) (table dense.Matrix, nearest *neighbors.Lists, err error) {
	const batch = 16
	n, count, k := p.len(), len(rows), min(len(rows), sampledNeighbors)
	if err := s.reserve(n, batch, "use fewer rows"); err != nil {
		return table, nil, err
	}
	measure, err := p.ruler(ctx, s.Workers)
	if err != nil {
		return table, nil, err
	}
	nearest = &neighbors.Lists{K: k, Index: make([]int32, n*k), Distance: make([]float64, n*k)}
	best := func(row int) (b heap.Best) {
		b.Rows, b.Distances = nearest.Row(row)
		return b
	}
	eachRow := func(visit func(row int)) error {
		return parallel.For(ctx, s.Workers, n, 1024, func(_, lo, hi int) {
			for row := lo; row < hi; row++ {
				visit(row)
			}
		})
	}
	table, measured := dense.New(count, count), dense.New(batch, n)
	err = eachRow(func(row int) { best(row).Reset() })
	for lo := 0; lo < count && err == nil; lo += batch {
		hi := min(count, lo+batch)
		if err := measure(rows[lo:hi], measured.Slice(0, hi-lo)); err != nil {
			return table, nil, err
		}
		for i := lo; i < hi; i++ {
			gather(table.Row(i), measured.Row(i-lo), rows)
		}
		err = eachRow(func(row int) {
			b := best(row)
			for i := lo; i < hi; i++ {
				if d := measured.Data[(i-lo)*n+row]; d < b.Distances[0] {
					b.Offer(int32(i), d)
				}
			}
		})
		s.Progress(float64(hi) / float64(count))
	}
	return table, nearest, eachRow(func(row int) { best(row).Sort() })
}
