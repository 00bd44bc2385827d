//go:build !linux

package raw

func allocate[T byte | float64](n int) []T { return make([]T, n) }
