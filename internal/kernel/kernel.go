// Package kernel holds the vector loops that distances are made of.
package kernel

// SquaredDistance returns |a-b|². b is at least as long as a.
func SquaredDistance(a, b []float64) float64 {
	b, sum := b[:len(a)], 0.0
	for i, x := range a {
		sum += (x - b[i]) * (x - b[i])
	}
	return sum
}

// Dot returns a·b. b is at least as long as a.
func Dot(a, b []float64) float64 {
	b, sum := b[:len(a)], 0.0
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

// AddScaled adds scale*x to dst. x is at least as long as dst.
func AddScaled(dst []float64, scale float64, x []float64) {
	x = x[:len(dst)]
	for i := range dst {
		dst[i] += scale * x[i]
	}
}
