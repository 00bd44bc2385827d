package skeleton

import (
	"math"

	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/metric"
)

// sphereAngle returns the angle between two points of a sphere about the origin.
func sphereAngle(a, b []float64) float64 {
	return metric.Angular.FromChord(math.Sqrt(kernel.SquaredDistance(a, b) / kernel.Dot(a, a)))
}

// appendSlerp appends the point a fraction u along the great circle from a to b.
// Opposite points have no such circle, and give the nearer end.
func appendSlerp(dst, a, b []float64, u float64) []float64 {
	angle, weightB := sphereAngle(a, b), math.Round(u)
	weightA := 1 - weightB
	if sin := math.Sin(angle); angle > 0 && angle < math.Pi-1e-6 {
		weightA, weightB = math.Sin((1-u)*angle)/sin, math.Sin(u*angle)/sin
	}
	for k := range a {
		dst = append(dst, weightA*a[k]+weightB*b[k])
	}
	return dst
}

// sagitta returns how far the great circle from a to b strays from their chord.
func sagitta(a, b []float64) float64 {
	sin := math.Sin(sphereAngle(a, b) / 4)
	return 2 * sin * sin * math.Sqrt(kernel.Dot(a, a))
}
