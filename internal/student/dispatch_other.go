//go:build !amd64 || purego

package student

const useAVX2 = false

// These stand for the assembly, so that its callers compile. None is called.
var (
	repel2AVX2, repel3AVX2, repel7AVX2 func(sums, targets *[8][8]float32, sources *float32, count int)
	attractAVX2                        func(sums *[8][8]float32, own, places *float32, pulls *int32, count int)
)
