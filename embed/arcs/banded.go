package arcs

import "github.com/skeleton/skeleton/internal/kernel"

// banded is a symmetric positive definite matrix. Row i holds the entries in
// columns i, i+1 and i+2.
type banded [][3]float64

// solve overwrites rows, each of dim right-hand sides, with the solution. It
// overwrites m too.
func (m banded) solve(rows []float64, dim int) {
	row := func(i int) []float64 { return rows[i*dim : (i+1)*dim] }
	for i := range m {
		for p := 1; p <= 2 && i+p < len(m); p++ {
			factor := m[i][p] / m[i][0]
			for q := p; q <= 2; q++ {
				m[i+p][q-p] -= factor * m[i][q]
			}
			kernel.AddScaled(row(i+p), -factor, row(i))
		}
	}
	for i := len(m) - 1; i >= 0; i-- {
		for p := 1; p <= 2 && i+p < len(m); p++ {
			kernel.AddScaled(row(i), -m[i][p], row(i+p))
		}
		for j := range row(i) {
			rows[i*dim+j] /= m[i][0]
		}
	}
}
