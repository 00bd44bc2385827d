package colors

import "math"

// A Range is the span of values that a ramp covers.
type Range struct{ Low, High float64 }

// RangeOf returns the span of the finite values, which is 0 to 0 if there are none.
func RangeOf(values []float64) Range {
	r := Range{math.Inf(1), math.Inf(-1)}
	for _, v := range values {
		if !math.IsNaN(v) && !math.IsInf(v, 0) {
			r = Range{min(r.Low, v), max(r.High, v)}
		}
	}
	if r.Low > r.High {
		return Range{}
	}
	return r
}

// Fraction returns how far v is from Low to High, or NaN if v is not finite.
func (r Range) Fraction(v float64) float64 {
	switch {
	case math.IsNaN(v) || math.IsInf(v, 0):
		return math.NaN()
	case r.Low/2 == r.High/2:
		return 0.5
	}
	return (v/2 - r.Low/2) / (r.High/2 - r.Low/2) // halves cannot overflow
}
