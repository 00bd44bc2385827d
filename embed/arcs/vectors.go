package arcs

import (
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/kernel"
)

func distance(a, b []float64) float64 { return math.Sqrt(kernel.SquaredDistance(a, b)) }

// between returns the point at fraction t of the way from a to b.
func between(a, b []float64, t float64) []float64 {
	p := make([]float64, len(a))
	for i := range p {
		p[i] = a[i] + t*(b[i]-a[i])
	}
	return p
}

// direction returns the unit vector from a to b, or zero if they coincide.
func direction(a, b []float64) []float64 {
	u := make([]float64, len(a))
	if length := distance(a, b); length > 0 {
		for i := range u {
			u[i] = (b[i] - a[i]) / length
		}
	}
	return u
}

// offset returns how far p lies beyond origin along the unit vector u.
func offset(p, origin, u []float64) (sum float64) {
	for i, x := range u {
		sum += x * (p[i] - origin[i])
	}
	return sum
}

// shifted returns p moved by s along u.
func shifted(p []float64, s float64, u []float64) []float64 {
	q := slices.Clone(p)
	kernel.AddScaled(q, s, u)
	return q
}
