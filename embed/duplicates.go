package embed

import (
	"context"
	"math"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/pairwise"
	"github.com/skeleton/skeleton/metric"
)

// withoutCopies embeds one of each set of rows at distance 0, and gives its
// place to the others. It tells embed which rows those are.
func withoutCopies(ctx context.Context, s Settings, space metric.Space, embed func(distinct metric.Space, rows []int32) (*Result, error)) (*Result, error) {
	rows, original, err := distinct(ctx, s.Workers, space)
	if err != nil {
		return nil, err
	}
	if len(rows) == space.Len() {
		return embed(space, rows)
	}
	r, err := embed(metric.Subset(space, rows), rows)
	if err != nil {
		return nil, err
	}
	r.Points = r.Points.Subset(original)
	return r, nil
}

// distinct returns the first of each set of rows at distance 0, and for every
// row the place of its set in that list. It compares only rows that have the
// same coordinates or, lacking those, the same distances to a few pivots.
func distinct(ctx context.Context, workers int, space metric.Space) (rows, original []int32, err error) {
	n := space.Len()
	var marks dense.Matrix
	if points, ok := space.(*metric.Points); ok {
		marks = coordinates(points.Cartesian())
	} else {
		pivots := make([]int32, min(n, 8))
		for i := range pivots {
			pivots[i] = int32(i * (n / len(pivots)))
		}
		marks = dense.New(len(pivots), n)
		if err := (ruler{direct: pairwise.New(space)}).measure(ctx, workers, pivots, marks); err != nil {
			return nil, nil, err
		}
		marks = marks.Transpose()
	}
	latest, earlier := make(map[uint64]int32, n), make([]int32, 0, n) // chains of 1 + places in rows
	original = make([]int32, n)
	for i := range n {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		key := fingerprint(marks.Row(i))
		at := latest[key]
		for at > 0 && space.Distance(i, int(rows[at-1])) != 0 {
			at = earlier[at-1]
		}
		if at == 0 {
			rows, earlier = append(rows, int32(i)), append(earlier, latest[key])
			at = int32(len(rows))
			latest[key] = at
		}
		original[i] = at - 1
	}
	return rows, original, nil
}

// fingerprint hashes values. Adding 0 makes -0 the same as 0.
func fingerprint(values []float64) (key uint64) {
	for _, x := range values {
		key = (key ^ math.Float64bits(x+0)) * 0x9e3779b97f4a7c15
		key ^= key >> 32
	}
	return key
}
