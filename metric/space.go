package metric

import "slices"

// A Space is a set of rows, numbered from 0, with a distance between any two.
type Space interface {
	// Len returns the number of rows.
	Len() int
	// Distance is finite, symmetric, never negative, and 0 from a row to
	// itself. It may be called from several goroutines at once.
	Distance(i, j int) float64
}

// Subset returns the space whose row i is row rows[i] of s. A subset of
// *Points is a *Points.
func Subset(s Space, rows []int32) Space {
	if p, ok := s.(*Points); ok {
		return p.Subset(rows)
	}
	rows = slices.Clone(rows)
	return &Func{len(rows), func(i, j int) float64 { return s.Distance(int(rows[i]), int(rows[j])) }}
}
