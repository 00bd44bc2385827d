package embed

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

const (
	// sampledNeighbors is how many landmarks a row is placed among.
	sampledNeighbors = 10
	// pathBudget bounds rows × landmarks where each landmark costs a search of the graph.
	pathBudget = 50_000_000
)

// A tableMethod embeds rows given all their distances, which it may overwrite.
type tableMethod func(s Settings, table dense.Matrix) (dense.Matrix, Result, error)

// defaultSample is how many rows a quadratic method takes, given the most it can.
func defaultSample(space metric.Space, most int) int {
	if _, slow := space.(pathSpace); slow {
		return min(most, max(256, pathBudget/space.Len()))
	}
	return most
}

// bySample runs a quadratic method on up to count rows, drawn evenly so that
// their density is that of the data, and interpolates the others.
func bySample(ctx context.Context, s Settings, space metric.Space, count int, method tableMethod) (*Result, error) {
	n := space.Len()
	count = min(count, n)
	if err := s.reserve(count, count, "set Landmarks lower, or use TSNE, Isomap or Eigenmaps"); err != nil {
		return nil, err
	}
	rows := firstRows(n)
	rand.New(rand.NewPCG(s.Seed, 4)).Shuffle(n, func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	rows = rows[:count]
	slices.Sort(rows)
	table, nearest, err := survey(ctx, s.during(0, 0.2), space, rows)
	if err != nil {
		return nil, err
	}
	if count == n {
		y, r, err := method(s.during(0.2, 0.99), table)
		if err != nil {
			return nil, err
		}
		return s.finish(r, y)
	}
	fitted, r, err := method(s.during(0.2, 0.9), dense.View(slices.Clone(table.Data), count))
	if err != nil {
		return nil, err
	}
	y := dense.New(n, s.Dim)
	err = parallel.For(ctx, s.Workers, n, 256, func(_, lo, hi int) {
		b := blender{places: fitted, distance: func(i, j int) float64 { return table.Row(i)[j] }}
		for row := lo; row < hi; row++ {
			best := nearest(row)
			best.Sort()
			b.blend(y.Row(row), best.Rows, best.Distances)
		}
	})
	if err != nil {
		return nil, err
	}
	r.Landmarks = count
	return s.finish(r, y)
}

// survey returns the distances among some rows and, unless those are all, the
// nearest of them to each row. It never holds all the distances that it sees.
func survey(ctx context.Context, s Settings, space metric.Space, rows []int32) (table dense.Matrix, nearest func(row int) heap.Best, err error) {
	n, count := space.Len(), len(rows)
	if count == n {
		l, err := chooseLandmarks(ctx, s, space, n)
		return l.distance, nil, err
	}
	const batch = 16
	k := min(count, sampledNeighbors)
	if err := s.reserve(n, batch, "use fewer rows"); err != nil {
		return table, nil, err
	}
	all := heap.Best{Rows: make([]int32, n*k), Distances: make([]float64, n*k)}
	all.Reset()
	nearest = func(row int) heap.Best {
		return heap.Best{Rows: all.Rows[row*k:][:k], Distances: all.Distances[row*k:][:k]}
	}
	table = dense.New(count, count)
	ruler, err := newRuler(ctx, space)
	if err != nil {
		return table, nil, err
	}
	measured := dense.New(batch, n)
	for lo := 0; lo < count; lo += batch {
		hi := min(count, lo+batch)
		if err := ruler.measure(ctx, s.Workers, rows[lo:hi], measured.Slice(0, hi-lo)); err != nil {
			return table, nil, err
		}
		err := parallel.For(ctx, s.Workers, n, 1024, func(_, from, to int) {
			for i := lo; i < hi; i++ {
				for at, d := range measured.Row(i - lo)[from:to] {
					if d < all.Distances[(from+at)*k] {
						nearest(from+at).Offer(int32(i), d)
					}
				}
			}
		})
		if err != nil {
			return table, nil, err
		}
		for i := lo; i < hi; i++ {
			gather(table.Row(i), measured.Row(i-lo), rows)
		}
		s.Progress(float64(hi) / float64(count))
	}
	return table, nearest, nil
}
