package metric

import (
	"errors"
	"fmt"
	"math"
)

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

// No coordinate or distance may be over MaxMagnitude, and an input that is not a
// single place must span at least MinMagnitude. Later stages multiply up to four
// distances and sum many such products, which then neither overflow nor underflow.
const (
	MaxMagnitude = 1e60
	MinMagnitude = 1e-60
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
