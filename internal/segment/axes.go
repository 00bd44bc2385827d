package segment

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/kernel"
)

// project sets dst, which starts as zero, to where p is among the boxes.
func (x *Index) project(dst *[3]float64, p []float64) {
	switch len(p) {
	case 3:
		dst[2] = p[2]
		fallthrough
	case 2:
		dst[1] = p[1]
		fallthrough
	case 1:
		dst[0] = p[0]
	default:
		dst[0], dst[1], dst[2] = kernel.Dot(p, x.axes[0]), kernel.Dot(p, x.axes[1]), kernel.Dot(p, x.axes[2])
	}
}

// chooseAxes finds three orthonormal directions in which the runs spread far.
// Where they span fewer, the other axes are zero.
func (x *Index) chooseAxes() {
	const samples = 128
	offsets, mean := make([][]float64, min(samples, len(x.links))), make([]float64, x.dim)
	for i := range offsets {
		offsets[i] = slices.Clone(x.vertex(int32(i * len(x.links) / len(offsets))))
		kernel.AddScaled(mean, 1/float64(len(offsets)), offsets[i])
	}
	for _, offset := range offsets {
		floats.Sub(offset, mean)
	}
	for range 3 {
		axis := slices.Clone(slices.MaxFunc(offsets, func(a, b []float64) int { return cmp.Compare(kernel.Dot(a, a), kernel.Dot(b, b)) }))
		normalise(axis)
		for _, earlier := range x.axes {
			kernel.AddScaled(axis, -kernel.Dot(axis, earlier), earlier)
		}
		if kernel.Dot(axis, axis) < 0.5 { // only rounding was left
			clear(axis)
		}
		normalise(axis)
		for _, offset := range offsets {
			kernel.AddScaled(offset, -kernel.Dot(offset, axis), axis)
		}
		x.axes = append(x.axes, axis)
	}
}

func normalise(v []float64) {
	if norm := floats.Norm(v, 2); norm > 0 {
		for k := range v {
			v[k] /= norm
		}
	}
}
