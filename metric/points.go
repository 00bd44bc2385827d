package metric

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/skeleton/skeleton/internal/kernel"
)

// Coordinates are the types that hold one point per row.
type Coordinates interface {
	[][]float64 | [][]float32 | *mat.Dense | *Points
}

// Points is a space of rows of coordinates.
type Points struct {
	data      []float64
	n, dim    int
	metric    Metric
	cartesian *Points // nil unless the metric is spherical
}

// NewPoints copies rows into a Euclidean space. A *Points is returned as it is,
// with its own metric. Coordinates must lie within ±1e60 and, unless all rows
// are equal, span at least 1e-60.
func NewPoints[C Coordinates](rows C) (*Points, error) {
	switch rows := any(rows).(type) {
	case [][]float64:
		return fromRows(rows)
	case [][]float32:
		return fromRows(rows)
	case *mat.Dense:
		if rows == nil || rows.IsEmpty() {
			return nil, Check(nil)
		}
		n, dim := rows.Dims()
		data := make([]float64, 0, n*dim)
		for i := range n {
			data = append(data, rows.RawRowView(i)...)
		}
		return NewFlat(data, dim)
	}
	p := any(rows).(*Points)
	if err := Check(p); err != nil {
		return nil, err
	}
	return p, nil
}

func fromRows[F float32 | float64](rows [][]F) (*Points, error) {
	if len(rows) == 0 {
		return nil, Check(nil)
	}
	dim := len(rows[0])
	for i, row := range rows {
		if len(row) != dim {
			return nil, fmt.Errorf("%w: row %d has %d coordinates and row 0 has %d; give every row the same number", ErrShape, i, len(row), dim)
		}
	}
	data := make([]float64, 0, len(rows)*dim)
	for _, row := range rows {
		for _, x := range row {
			data = append(data, float64(x))
		}
	}
	return NewFlat(data, dim)
}

// NewFlat is like [NewPoints] for rows of dim coordinates laid end to end. It
// does not copy: the caller must leave data alone afterwards.
func NewFlat(data []float64, dim int) (*Points, error) {
	if dim < 1 {
		return nil, fmt.Errorf("%w: rows have no coordinates; give each at least one", ErrShape)
	}
	if len(data)%dim != 0 {
		return nil, fmt.Errorf("%w: %d values do not make rows of %d", ErrShape, len(data), dim)
	}
	p := &Points{data: data, n: len(data) / dim, dim: dim}
	if err := Check(p); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(data, func(x float64) bool { return !(math.Abs(x) <= MaxMagnitude) }); i >= 0 {
		return nil, coordinateError(i/dim, i%dim, data[i])
	}
	extent := 0.0
	for i := dim; i < len(data) && extent < MinMagnitude; i++ {
		extent = max(extent, math.Abs(data[i]-data[i%dim]))
	}
	if 0 < extent && extent < MinMagnitude {
		return nil, fmt.Errorf("%w: all rows lie within %g of the first, under %g; rescale the points", ErrRange, extent, MinMagnitude)
	}
	return p, nil
}

func coordinateError(row, column int, x float64) error {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return fmt.Errorf("%w: row %d, column %d is %v; drop the row or fill the value in", ErrNotFinite, row, column, x)
	}
	return fmt.Errorf("%w: row %d, column %d is %g, beyond ±%g; rescale the points", ErrRange, row, column, x, MaxMagnitude)
}

// WithMetric returns the same rows measured by m.
func (p *Points) WithMetric(m Metric) (*Points, error) {
	if err := Check(p); err != nil {
		return nil, err
	}
	if int(m) >= len(metricNames) {
		return nil, fmt.Errorf("%w: unknown %v", ErrOption, m)
	}
	q := &Points{data: p.data, n: p.n, dim: p.dim, metric: m}
	if !m.Spherical() {
		return q, nil
	}
	if m == GreatCircle && p.dim != 2 {
		return nil, fmt.Errorf("%w: great-circle distance needs 2 columns, longitude and latitude, not %d", ErrShape, p.dim)
	}
	data := make([]float64, 0, p.n*max(p.dim, 3))
	for i := range p.n {
		row := p.Row(i)
		if m == Angular && kernel.Dot(row, row) == 0 {
			return nil, fmt.Errorf("%w: row %d is zero and has no direction; drop it", ErrRange, i)
		}
		if m == GreatCircle && (math.Abs(row[0]) > 360 || math.Abs(row[1]) > 90) {
			return nil, fmt.Errorf("%w: row %d has longitude %v and latitude %v; give degrees, longitude first", ErrRange, i, row[0], row[1])
		}
		data = m.AppendCartesian(data, row)
	}
	q.cartesian = &Points{data: data, n: p.n, dim: len(data) / p.n}
	return q, nil
}

// Len returns the number of rows.
func (p *Points) Len() int {
	if p == nil {
		return 0
	}
	return p.n
}

// Dim returns the number of coordinates in a row.
func (p *Points) Dim() int {
	if p == nil {
		return 0
	}
	return p.dim
}

// Metric returns how distances are measured.
func (p *Points) Metric() Metric {
	if p == nil {
		return Euclidean
	}
	return p.metric
}

// Row returns the coordinates of row i. The caller must not change them.
func (p *Points) Row(i int) []float64 { return p.data[i*p.dim : (i+1)*p.dim : (i+1)*p.dim] }

// Flat returns all rows, laid end to end. The caller must not change them.
func (p *Points) Flat() []float64 {
	if p == nil {
		return nil
	}
	return p.data
}

// Cartesian returns p itself or, if its metric is spherical, the Euclidean space
// of its rows as [Metric.AppendCartesian] places them.
func (p *Points) Cartesian() *Points {
	if p != nil && p.cartesian != nil {
		return p.cartesian
	}
	return p
}

// Distance returns the distance between rows i and j.
func (p *Points) Distance(i, j int) float64 {
	c := p.Cartesian()
	return p.metric.cartesianDistance(c.Row(i), c.Row(j))
}

// Subset returns the points whose row i is a copy of row rows[i] of p.
func (p *Points) Subset(rows []int32) *Points {
	if p == nil {
		return nil
	}
	q := &Points{data: make([]float64, 0, len(rows)*p.dim), n: len(rows), dim: p.dim, metric: p.metric}
	for _, row := range rows {
		q.data = append(q.data, p.Row(int(row))...)
	}
	if p.cartesian != nil {
		q.cartesian = p.cartesian.Subset(rows)
	}
	return q
}
