// Package dense multiplies matrices, several times faster than gonum's BLAS
// where the processor has vector instructions.
package dense

import "github.com/skeleton/skeleton/internal/kernel"

// A Matrix is a view of values stored row by row.
type Matrix struct {
	Data               []float64
	Rows, Cols, Stride int
}

// New returns a matrix of zeros.
func New(rows, cols int) Matrix { return Matrix{make([]float64, rows*cols), rows, cols, cols} }

// View returns data as rows of cols values.
func View(data []float64, cols int) Matrix { return Matrix{data, len(data) / cols, cols, cols} }

// Row returns row i, which shares m's storage.
func (m Matrix) Row(i int) []float64 { return m.Data[i*m.Stride : i*m.Stride+m.Cols] }

// Slice returns rows [lo, hi), which share m's storage.
func (m Matrix) Slice(lo, hi int) Matrix {
	if lo == hi {
		return Matrix{nil, 0, m.Cols, m.Stride}
	}
	return Matrix{m.Data[lo*m.Stride : (hi-1)*m.Stride+m.Cols], hi - lo, m.Cols, m.Stride}
}

// Columns returns columns [lo, hi), which share m's storage.
func (m Matrix) Columns(lo, hi int) Matrix {
	return Matrix{m.Data[min(lo, len(m.Data)):], m.Rows, hi - lo, m.Stride}
}

// Transpose returns a transposed copy of m.
func (m Matrix) Transpose() Matrix {
	t := New(m.Cols, m.Rows)
	for i := range m.Rows {
		for j, x := range m.Row(i) {
			t.Data[j*t.Stride+i] = x
		}
	}
	return t
}

// AddProduct adds ab to c.
func AddProduct(c, a, b Matrix) { tile(c, a.Data, a.Stride, 1, b).AddProduct() }

// AddTransposedProduct adds aᵀb to c.
func AddTransposedProduct(c, a, b Matrix) { tile(c, a.Data, 1, a.Stride, b).AddProduct() }

// SquaredDistances sets entry (i, j) of c to the squared distance between row i
// of a and column j of b.
func SquaredDistances(c, a, b Matrix) { tile(c, a.Data, a.Stride, 1, b).SquaredDistances() }

func tile(c Matrix, a []float64, rowStep, depthStep int, b Matrix) *kernel.Tile {
	return &kernel.Tile{
		C: c.Data, A: a, B: b.Data, Rows: c.Rows, Cols: c.Cols, Depth: b.Rows,
		CStride: c.Stride, RowStep: rowStep, DepthStep: depthStep, BStride: b.Stride,
	}
}

// Padded rounds a number of columns up to one that products are quickest for.
func Padded(cols int) int { return (cols + kernel.TileWidth - 1) / kernel.TileWidth * kernel.TileWidth }
