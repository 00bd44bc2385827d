//go:build !amd64 || purego

package kernel

const useAVX2 = false

// These stand for the assembly, so that its callers compile. None is called.
var (
	squaredDistanceAVX2, dotAVX2             func(a, b *float64, n int) float64
	addScaledAVX2                            func(dst, x *float64, n int, scale float64)
	rankAVX2                                 func(ranks, keys *int32, n int)
	boxesAVX2, segmentsAVX2                  func(keys *uint64, shapes *float64, p *[3]float64)
	unreturnedAVX2                           func(dst, lists, own *int32, k int, i int32, tailMask uint32) int
	siftEuclideanAVX2, siftManhattanAVX2     func(axes, limit *Lanes, dim int, rows *float32, count, first int, hits *float32) int
	packedEuclideanAVX2, packedManhattanAVX2 func(axes *[Width]Pair, limit *Lanes, halfNorms *[Width]int32, dim int, rows *Pair, labels *float32, count, first int, hits *float32) int
	reachEuclideanAVX2, reachManhattanAVX2   func(axes, limit *Lanes, dim int, box *float32) uint32
	keepAVX2                                 func(slots *[Width]uint32, depth int, hits *float32, count, first int, tagMask uint32, limit, pad *Lanes, grow float32)

	addProduct4AVX2, addProduct1AVX2, distances4AVX2, distances1AVX2 strip

	subtractAVX2   func(dst, a, b *float64, n int)
	decayAVX2      func(dst, x *float64, n int, rate, origin float64) float64
	cauchyAVX2     func(squared, mass *float64, n int) (first, second float64)
	misfitAVX2     func(squared, wanted, weight *float64, n int) float64
	firstBelowAVX2 func(x *float64, n int, bound float64) int
)
