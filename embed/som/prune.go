package som

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// prune removes each part whose loss, once the parts around it have taken over
// its rows, improves the BIC. Where points and an edge explain the same rows the
// edge should stay, so it tries the points first, and then from the lightest up.
func (m *model) prune(ctx context.Context) error {
	rowsOf := make([][]int32, len(m.parts)) // that each part has a noticeable share in
	for row, terms := range m.terms {
		if err := ctx.Err(); err != nil {
			return err
		}
		total := m.likelihood(row)
		for _, t := range terms {
			if m.parts[t.part].weight*t.density > 1e-4*total {
				rowsOf[t.part] = append(rowsOf[t.part], int32(row))
			}
		}
	}
	order := make([]int, len(m.parts))
	for id := range order {
		order[id] = id
	}
	slices.SortStableFunc(order[m.prototypes.Rows:], func(a, b int) int { return cmp.Compare(m.parts[a].weight, m.parts[b].weight) })
	shares := make([]float64, len(m.parts))
	for _, id := range order {
		if err := ctx.Err(); err != nil {
			return err
		}
		if m.parts[id].weight > 0 {
			m.tryWithout(id, rowsOf, shares)
		}
	}
	return nil
}

// tryWithout removes a part, refits the weights of those that touch it, and
// undoes that if the BIC is worse. It visits only the rows of those parts.
// shares is scratch space.
func (m *model) tryWithout(id int, rowsOf [][]int32, shares []float64) {
	const steps = 4
	local := slices.Concat(m.touching[m.parts[id].from], m.touching[m.parts[id].to])
	slices.Sort(local)
	local = slices.DeleteFunc(slices.Compact(local), func(other int32) bool { return m.parts[other].weight == 0 })
	var rows []int32
	var saved []float64
	for _, other := range local {
		rows, saved = append(rows, rowsOf[other]...), append(saved, m.parts[other].weight)
	}
	budget := floats.Sum(saved)
	slices.Sort(rows)
	rows = slices.Compact(rows)
	logLikelihood := func() (sum float64) {
		for _, row := range rows {
			sum += math.Log(m.likelihood(int(row)))
		}
		return sum
	}
	enough := logLikelihood() - math.Log(float64(len(m.terms)))/2
	m.parts[id].weight = 0
	for range steps {
		for _, other := range local {
			shares[other] = 0
		}
		for _, row := range rows {
			m.apportion(shares, int(row))
		}
		total := tiny
		for _, other := range local {
			total += shares[other]
		}
		for _, other := range local {
			m.parts[other].weight = budget * shares[other] / total
		}
	}
	if !(logLikelihood() > enough) {
		for i, other := range local {
			m.parts[other].weight = saved[i]
		}
	}
}
