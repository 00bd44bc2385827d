// Package quantile estimates typical values of long lists cheaply.
package quantile

import (
	"slices"

	"golang.org/x/exp/stats"
)

// enough values pin a quantile down to about one percentile.
const enough = 2048

// Sorted returns a sorted copy of values or, if there are many, of an evenly
// spaced selection.
func Sorted(values []float64) []float64 {
	stride := 1 + len(values)/enough
	var selection []float64
	for i := 0; i < len(values); i += stride {
		selection = append(selection, values[i])
	}
	slices.Sort(selection)
	return selection
}

// Median returns the median of [Sorted], or 0 if there are no values.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return stats.Median(Sorted(values))
}
