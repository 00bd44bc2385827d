package embed

import (
	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/metric"
)

// gather sets dst[i] to values[at[i]].
func gather[T any](dst, values []T, at []int32) {
	for i, j := range at {
		dst[i] = values[j]
	}
}

// pick returns a copy of some rows of y.
func pick(y dense.Matrix, rows []int32) dense.Matrix {
	picked := dense.New(len(rows), y.Cols)
	for i, row := range rows {
		copy(picked.Row(i), y.Row(int(row)))
	}
	return picked
}

// centreRows subtracts its own mean from each row.
func centreRows(m dense.Matrix) {
	for i := range m.Rows {
		floats.AddConst(-floats.Sum(m.Row(i))/float64(m.Cols), m.Row(i))
	}
}

// coordinates returns the rows of p as a matrix that must not be changed.
func coordinates(p *metric.Points) dense.Matrix { return dense.View(p.Flat(), p.Dim()) }
