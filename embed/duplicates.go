package embed

import (
	"context"
	"math"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/metric"
)

// withoutCopies embeds one of each set of rows at distance 0, and gives its
// place to the others.
func withoutCopies(ctx context.Context, s Settings, space metric.Space, method partMethod) (layout, error) {
	// Watched here, a bad distance is blamed on the rows of the input.
	return gauge.Watch(ctx, space, func(ctx context.Context, space metric.Space) (layout, error) {
		p, original, err := distinct(ctx, s, space)
		if err != nil {
			return layout{}, err
		}
		l, err := method(ctx, s, p)
		if err == nil && p.len() < space.Len() {
			l.y = pick(l.y, original)
		}
		return l, err
	})
}

// distinct returns the first of each set of rows at distance 0, and for every
// row the place of its set among them. It compares only rows that have the
// same coordinates or, lacking those, the same distances to a few pivots.
func distinct(ctx context.Context, s Settings, space metric.Space) (p part, original []int32, err error) {
	n := space.Len()
	marks, err := markRows(ctx, s, space)
	if err != nil {
		return p, nil, err
	}
	var rows []int32
	latest, earlier := make(map[uint64]int32, n), make([]int32, 0, n) // chains of 1 + places in rows
	original = make([]int32, n)
	for i := range n {
		if err := ctx.Err(); err != nil {
			return p, nil, err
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
	if len(rows) < n {
		space = metric.Subset(space, rows)
	}
	return part{space: space, names: rows, whole: len(rows)}, original, nil
}

// markRows returns a few values for each row, which copies share.
func markRows(ctx context.Context, s Settings, space metric.Space) (dense.Matrix, error) {
	if points, ok := space.(*metric.Points); ok {
		return coordinates(points.Cartesian()), nil
	}
	n := space.Len()
	pivots := make([]int32, min(n, 8))
	for i := range pivots {
		pivots[i] = int32(i * (n / len(pivots)))
	}
	if err := s.reserve(len(pivots), n, "use fewer rows"); err != nil {
		return dense.Matrix{}, err
	}
	measure, err := wholeSpace(space).ruler(ctx, s.Workers)
	if err != nil {
		return dense.Matrix{}, err
	}
	marks := dense.New(len(pivots), n)
	err = measure(pivots, marks)
	return marks.Transpose(), err
}

// fingerprint hashes values. Adding 0 makes -0 the same as 0.
func fingerprint(values []float64) (key uint64) {
	for _, x := range values {
		key = (key ^ math.Float64bits(x+0)) * 0x9e3779b97f4a7c15
		key ^= key >> 32
	}
	return key
}
