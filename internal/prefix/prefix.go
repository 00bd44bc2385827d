// Package prefix turns counts into offsets.
package prefix

// Sum replaces each count with the sum of the counts up to it.
func Sum[T int | int32](counts []T) {
	for i := 1; i < len(counts); i++ {
		counts[i] += counts[i-1]
	}
}
