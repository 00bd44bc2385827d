package som

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/internal/fit"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/metric"
)

// neuralGas places size prototypes among points. It tells won the two nearest
// to each row of the second half of the steps, when they have nearly settled.
func neuralGas(ctx context.Context, s embed.Settings, points *metric.Points, size, steps int, won func(best, second int32)) (*metric.Points, error) {
	const firstRange, lastRange, firstRate, lastRate = 8, 0.05, 0.4, 0.02
	random := rand.New(rand.NewPCG(s.Seed, 3))
	// With a column for each prototype, one pass measures them all.
	columns := dense.View(fit.Sample(points, size, s.Seed).Flat(), points.Dim()).Transpose()
	squared, rows, least := dense.New(1, size), make([]int32, size), make([]float64, size)
	for step := range steps {
		done := float64(step) / float64(steps)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if step%64 == 0 {
			s.Progress(0.9 * done)
		}
		x, reach := points.Row(random.IntN(points.Len())), decay(min(firstRange, float64(size)/8), lastRange, done)
		ranks := min(size, 2+int(4*reach))
		best := heap.Best{Rows: rows[:ranks], Distances: least[:ranks]}
		best.Reset()
		dense.SquaredDistances(squared, dense.View(x, len(x)), columns)
		best.OfferAll(squared.Data)
		best.Sort()
		rate, fade := decay(firstRate, lastRate, done), math.Exp(-1/reach)
		for _, p := range best.Rows {
			pullColumn(columns, int(p), x, rate)
			rate *= fade
		}
		if size > 1 && done >= 0.5 {
			won(rows[0], rows[1])
		}
	}
	return fit.Points(columns.Transpose())
}
