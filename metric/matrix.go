package metric

import (
	"fmt"
	"math"
)

// symmetryTolerance is how far, as a share of the largest distance, a matrix
// may be from symmetric with a zero diagonal. It admits distances computed in
// float32 or from dot products.
const symmetryTolerance = 1e-6

// A Matrix is a space given by a table of distances.
type Matrix struct {
	upper []float64 // the entries above the diagonal, row by row
	n     int
}

// NewMatrix copies a square table of distances, which must be symmetric with a
// zero diagonal, up to rounding.
func NewMatrix[C Coordinates](square C) (*Matrix, error) {
	table, err := NewPoints(square)
	if err != nil {
		return nil, err
	}
	n := table.Len()
	if table.Dim() != n {
		return nil, fmt.Errorf("%w: a distance matrix must be square, not %d by %d", ErrShape, n, table.Dim())
	}
	largest := 0.0
	for i, d := range table.data {
		if d < 0 {
			return nil, CheckDistance(i/n, i%n, d)
		}
		if d > largest {
			largest = d
		}
	}
	slack := symmetryTolerance * largest
	m := &Matrix{make([]float64, 0, n*(n-1)/2), n}
	for i := range n {
		row := table.Row(i)
		if row[i] > slack {
			return nil, fmt.Errorf("%w: row %d is at distance %v from itself; the diagonal must be 0, so convert similarities to distances first", ErrRange, i, row[i])
		}
		for j := i + 1; j < n; j++ {
			if mirror := table.data[j*n+i]; math.Abs(row[j]-mirror) > slack {
				return nil, fmt.Errorf("%w: row %d, column %d is %v but row %d, column %d is %v; average the matrix with its transpose", ErrAsymmetric, i, j, row[j], j, i, mirror)
			}
		}
		m.upper = append(m.upper, row[i+1:]...)
	}
	return m, nil
}

// NewCondensed takes the entries above the diagonal of a distance matrix, row by
// row, as SciPy's pdist and R's dist give them. Like [NewFlat], it does not copy:
// the caller must leave upper alone afterwards.
func NewCondensed(upper []float64) (*Matrix, error) {
	if len(upper) == 0 {
		return nil, Check(nil)
	}
	n := int(math.Round((1 + math.Sqrt(1+8*float64(len(upper)))) / 2))
	if n*(n-1)/2 != len(upper) {
		return nil, fmt.Errorf("%w: %d distances are not n(n-1)/2 for any n", ErrShape, len(upper))
	}
	for i, rest := 0, upper; len(rest) > 0; i++ {
		row := rest[:n-1-i]
		for e, d := range row {
			if !(d >= 0 && d <= MaxMagnitude) {
				return nil, CheckDistance(i, i+1+e, d)
			}
		}
		rest = rest[len(row):]
	}
	return &Matrix{upper, n}, nil
}

// Len returns the number of rows.
func (m *Matrix) Len() int {
	if m == nil {
		return 0
	}
	return m.n
}

// Distance returns the distance between rows i and j.
func (m *Matrix) Distance(i, j int) float64 {
	if i == j {
		return 0
	}
	i, j = min(i, j), max(i, j)
	return m.upper[i*(2*m.n-i-1)/2+j-i-1]
}
