package skeleton

import (
	"cmp"
	"slices"
)

// sortedIndices returns 0..n-1 in the order of compare, and rising among equals.
func sortedIndices(n int, compare func(a, b int) int) []int {
	indices := make([]int, n)
	for i := range indices {
		indices[i] = i
	}
	slices.SortFunc(indices, func(a, b int) int { return cmp.Or(compare(a, b), a-b) })
	return indices
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
