// Package kernel holds the vector loops that distances are made of.
//
// Each has a portable version and an AVX2 one, chosen at run time, which may
// round differently. The build tag purego leaves the assembly out.
package kernel

import "math"

//go:generate go run -C gen . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -pkg kernel

// shortVector is the length below which a call to assembly costs more than it saves.
const shortVector = 8

// SquaredDistance returns |a-b|². b is at least as long as a.
func SquaredDistance(a, b []float64) float64 {
	b = b[:len(a)]
	switch {
	case len(a) == 3:
		return squared3(a[0]-b[0], a[1]-b[1], a[2]-b[2])
	case len(a) == 2:
		return squared2(a[0]-b[0], a[1]-b[1])
	case len(a) >= shortVector && useAVX2:
		return squaredDistanceAVX2(&a[0], &b[0], len(a))
	}
	return squaredDistance(a, b)
}

// The conversions forbid fused operations, so that every caller gets the same bits.
func squared2(x, y float64) float64    { return float64(x*x) + float64(y*y) }
func squared3(x, y, z float64) float64 { return squared2(x, y) + float64(z*z) }

// Distances sets dst[i] to the square root of the [SquaredDistance] between a and
// row rows[i] of data, whose rows are as long as a.
func Distances(dst, a, data []float64, rows []int32) {
	dst = dst[:len(rows)]
	switch dim := len(a); dim {
	case 3:
		x, y, z := a[0], a[1], a[2]
		for i, row := range rows {
			b := data[3*int(row) : 3*int(row)+3]
			dst[i] = math.Sqrt(squared3(x-b[0], y-b[1], z-b[2]))
		}
	case 2:
		x, y := a[0], a[1]
		for i, row := range rows {
			b := data[2*int(row) : 2*int(row)+2]
			dst[i] = math.Sqrt(squared2(x-b[0], y-b[1]))
		}
	default:
		for i, row := range rows {
			dst[i] = math.Sqrt(SquaredDistance(a, data[dim*int(row):]))
		}
	}
}

func squaredDistance(a, b []float64) float64 {
	b, sum := b[:len(a)], 0.0
	for i, x := range a {
		sum += (x - b[i]) * (x - b[i])
	}
	return sum
}

// Dot returns a·b. b is at least as long as a.
func Dot(a, b []float64) float64 {
	b = b[:len(a)]
	switch {
	case len(a) == 3:
		return a[0]*b[0] + a[1]*b[1] + a[2]*b[2]
	case len(a) == 2:
		return a[0]*b[0] + a[1]*b[1]
	case len(a) >= shortVector && useAVX2:
		return dotAVX2(&a[0], &b[0], len(a))
	}
	return dot(a, b)
}

func dot(a, b []float64) float64 {
	b, sum := b[:len(a)], 0.0
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

// AddScaled adds scale*x to dst. x is at least as long as dst, and is either
// dst itself or apart from it.
func AddScaled(dst []float64, scale float64, x []float64) {
	x = x[:len(dst)]
	switch {
	case len(dst) == 3:
		dst[2] += scale * x[2]
		fallthrough
	case len(dst) == 2:
		dst[1] += scale * x[1]
		dst[0] += scale * x[0]
	case len(dst) >= shortVector && useAVX2:
		addScaledAVX2(&dst[0], &x[0], len(dst), scale)
	default:
		addScaled(dst, scale, x)
	}
}

func addScaled(dst []float64, scale float64, x []float64) {
	x = x[:len(dst)]
	for i := range dst {
		dst[i] += scale * x[i]
	}
}
