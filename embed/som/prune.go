package som

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// prune removes each part whose loss, once the parts around it have taken over
// its rows, improves the BIC. Where points and an edge explain the same rows the
// edge should stay, so it tries the points first, and then from the lightest up.
func (m *model) prune(ctx context.Context) error {
	rowsOf := make([][]int32, len(m.parts)) // that each part has a noticeable share in
	for row, terms := range m.terms {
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
	for _, id := range order {
		if err := ctx.Err(); err != nil {
			return err
		}
		if m.parts[id].weight > 0 {
			m.tryWithout(id, rowsOf)
		}
	}
	return nil
}

// tryWithout removes a part, refits the weights of those that touch it, and
// undoes that if the BIC is worse. It visits only the rows of those parts.
func (m *model) tryWithout(id int, rowsOf [][]int32) {
	const steps = 4
	gone, saved, budget := m.parts[id], slices.Clone(m.parts), 0.0
	var local []int
	var rows []int32
	for other, p := range m.parts {
		if p.weight > 0 && (p.from == gone.from || p.from == gone.to || p.to == gone.from || p.to == gone.to) {
			local, rows, budget = append(local, other), append(rows, rowsOf[other]...), budget+p.weight
		}
	}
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
	shares := make([]float64, len(m.parts))
	for range steps {
		clear(shares)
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
		m.parts = saved
	}
}
