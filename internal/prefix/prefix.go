// Package prefix holds running sums, and the first rows of a table.
package prefix

// Sum replaces each count with the sum of the counts up to it.
func Sum[T int | int32](counts []T) {
	for i := 1; i < len(counts); i++ {
		counts[i] += counts[i-1]
	}
}

// Rows returns the rows from 0 to n-1.
func Rows(n int) []int32 {
	rows := make([]int32, n)
	for i := range rows {
		rows[i] = int32(i)
	}
	return rows
}
