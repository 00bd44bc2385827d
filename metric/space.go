package metric

import (
	"errors"
	"fmt"
	"math"
)

// A Space is a set of rows, numbered from 0, with a distance between any two.
type Space interface {
	// Len returns the number of rows.
	Len() int
	// Distance is finite, symmetric, never negative, and 0 from a row to
	// itself. It may be called from several goroutines at once.
	Distance(i, j int) float64
}

// The errors of this package and of the later stages wrap one of these.
var (
	ErrEmpty      = errors.New("no points")
	ErrShape      = errors.New("wrong shape")
	ErrNotFinite  = errors.New("value is not finite")
	ErrRange      = errors.New("value out of range")
	ErrNegative   = errors.New("negative distance")
	ErrAsymmetric = errors.New("asymmetric distances")
	ErrOption     = errors.New("invalid option")
	ErrTooLarge   = errors.New("too large")
)

// DefaultMemoryLimit is the most bytes that one structure, such as a neighbour
// graph or a dense matrix, may take unless the caller allows more.
const DefaultMemoryLimit int64 = 8 << 30

// Check returns an error if s is nil, has no rows, or has more than can be
// numbered by an int32.
func Check(s Space) error {
	switch {
	case s == nil || s.Len() <= 0:
		return fmt.Errorf("%w: pass at least one row", ErrEmpty)
	case s.Len() > math.MaxInt32:
		return fmt.Errorf("%w: %d rows, and the most is %d; split the input", ErrTooLarge, s.Len(), math.MaxInt32)
	}
	return nil
}

// CheckDistance returns an error unless d can be the distance between rows i and j.
func CheckDistance(i, j int, d float64) error {
	switch {
	case math.IsNaN(d) || math.IsInf(d, 0):
		return fmt.Errorf("%w: the distance at row %d, column %d is %v; use a large finite distance, or a graph without that edge", ErrNotFinite, i, j, d)
	case d < 0:
		return fmt.Errorf("%w: %v at row %d, column %d; convert similarities to distances first", ErrNegative, d, i, j)
	case d > MaxMagnitude:
		return fmt.Errorf("%w: the distance at row %d, column %d is %g, over %g; rescale the distances", ErrRange, i, j, d, MaxMagnitude)
	}
	return nil
}

// Subset returns the space whose row i is row rows[i] of s. A subset of
// *Points is a *Points.
func Subset(s Space, rows []int32) Space {
	if p, ok := s.(*Points); ok {
		return p.Subset(rows)
	}
	return &Func{len(rows), func(i, j int) float64 { return s.Distance(int(rows[i]), int(rows[j])) }}
}

// A Func is a space given by a distance function.
type Func struct {
	n        int
	distance func(i, j int) float64
}

// NewFunc returns the space of n rows measured by distance, which must keep the
// promises of [Space.Distance]. Its values are checked as they are used.
func NewFunc(n int, distance func(i, j int) float64) (*Func, error) {
	if distance == nil {
		return nil, fmt.Errorf("%w: the distance function is nil", ErrOption)
	}
	f := &Func{n, distance}
	if err := Check(f); err != nil {
		return nil, err
	}
	return f, nil
}

// Len returns the number of rows.
func (f *Func) Len() int {
	if f == nil {
		return 0
	}
	return f.n
}

// Distance returns the distance between rows i and j.
func (f *Func) Distance(i, j int) float64 { return f.distance(i, j) }
