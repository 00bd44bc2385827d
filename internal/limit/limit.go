// Package limit checks the numbers that a caller sets, and the memory that they
// ask for.
package limit

import (
	"fmt"
	"math"

	"github.com/skeleton/skeleton/metric"
)

// NotNegative returns an error unless the named field is finite and 0 or more.
func NotNegative[T int | int64 | float64](name string, value T) error {
	if !(value >= 0) || math.IsInf(float64(value), 0) {
		return fmt.Errorf("%w: %s is %v; make it positive, or 0 for the default", metric.ErrOption, name, value)
	}
	return nil
}

// Table returns an error if a table of float64 would take more than most bytes.
func Table(rows, columns float64, most int64, remedy string) error {
	if bytes := 8 * rows * columns; bytes > float64(most) {
		return fmt.Errorf("%w: a table of %.0f by %.0f takes %.0f bytes and the limit is %d; %s, or raise MemoryLimit", metric.ErrTooLarge, rows, columns, bytes, most, remedy)
	}
	return nil
}

// NeighborBytes is the size of one neighbour: a row and a distance.
const NeighborBytes = 4 + 8

// Neighbors returns an error if so many neighbours would take more than most bytes.
func Neighbors(count float64, most int64, remedy string) error {
	if bytes := count * NeighborBytes; bytes > float64(most) {
		return fmt.Errorf("%w: %.3g neighbours need %.3g bytes, and the memory limit is %d; %s, or raise the limit",
			metric.ErrTooLarge, count, bytes, most, remedy)
	}
	return nil
}
