package som

import (
	"fmt"
	"math"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/metric"
)

// decay falls geometrically from start to end as done goes from 0 to 1.
func decay(start, end, done float64) float64 { return math.Pow(start, 1-done) * math.Pow(end, done) }

// pull moves a the given fraction of the way to b.
func pull(a, b []float64, fraction float64) {
	for i, x := range b[:len(a)] {
		a[i] += fraction * (x - a[i])
	}
}

// pullColumn is [pull] for a column of m.
func pullColumn(m dense.Matrix, column int, b []float64, fraction float64) {
	for i, x := range b {
		a := &m.Data[i*m.Stride+column]
		*a += fraction * (x - *a)
	}
}

func checkRate(rate float64) error {
	if !(rate >= 0 && rate <= 1) {
		return fmt.Errorf("%w: Rate is %v; make it at most 1, or 0 for the default", metric.ErrOption, rate)
	}
	return nil
}
