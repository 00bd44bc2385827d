package kernel

import "math"

// vanishing is the x past which exp(-x) is lost in a sum that holds 1.
const vanishing = 40

// vectored returns how many values of x the assembly takes: its whole vectors.
func vectored(x []float64) int {
	if !useAVX2 {
		return 0
	}
	return len(x) &^ 3
}

// NextBelow returns the first index, from the one given, at which x is below
// bound, or len(x) if there is none.
func NextBelow(x []float64, from int, bound float64) int {
	if n := vectored(x[from:]); n > 0 && !(x[from] < bound) {
		from += firstBelowAVX2(&x[from], n, bound)
	}
	for from < len(x) && !(x[from] < bound) {
		from++
	}
	return from
}

// Subtract sets dst to a - b, which are at least as long as it.
func Subtract(dst, a, b []float64) {
	a, b, n := a[:len(dst)], b[:len(dst)], vectored(dst)
	if n > 0 {
		subtractAVX2(&dst[0], &a[0], &b[0], n)
	}
	for j := n; j < len(dst); j++ {
		dst[j] = a[j] - b[j]
	}
}

// Decay sets dst[j] to exp(-rate·(x[j]-origin)), or to 0 where that vanishes,
// and returns their sum. No x is below origin, and dst is at least as long as x.
func Decay(dst, x []float64, rate, origin float64) float64 {
	dst, sum, n := dst[:len(x)], 0.0, vectored(x)
	if n > 0 {
		sum = decayAVX2(&dst[0], &x[0], n, rate, origin)
	}
	return sum + decay(dst[n:], x[n:], rate, origin)
}

func decay(dst, x []float64, rate, origin float64) float64 {
	dst, sum := dst[:len(x)], 0.0
	for j, v := range x {
		dst[j] = 0
		if v = rate * (v - origin); v < vanishing {
			dst[j] = math.Exp(-v)
			sum += dst[j]
		}
	}
	return sum
}

// Cauchy replaces each squared[j] by mass[j]·w², where w is 1/(1+squared[j]). It
// returns the sums of mass[j]·w and of those. mass is at least as long as squared.
func Cauchy(squared, mass []float64) (first, second float64) {
	mass, n := mass[:len(squared)], vectored(squared)
	if n > 0 {
		first, second = cauchyAVX2(&squared[0], &mass[0], n)
	}
	restFirst, restSecond := cauchy(squared[n:], mass[n:])
	return first + restFirst, second + restSecond
}

func cauchy(squared, mass []float64) (first, second float64) {
	mass = mass[:len(squared)]
	for j, s := range squared {
		w := 1 / (1 + s)
		squared[j] = mass[j] * w * w
		first, second = first+mass[j]*w, second+squared[j]
	}
	return first, second
}

// Misfit returns the sum of weight[j]·(d-wanted[j])², where d is √squared[j], and
// replaces each squared[j] by the derivative with respect to it, or by 0 if d is.
// wanted and weight are at least as long as squared.
func Misfit(squared, wanted, weight []float64) float64 {
	wanted, weight, sum, n := wanted[:len(squared)], weight[:len(squared)], 0.0, vectored(squared)
	if n > 0 {
		sum = misfitAVX2(&squared[0], &wanted[0], &weight[0], n)
	}
	return sum + misfit(squared[n:], wanted[n:], weight[n:])
}

func misfit(squared, wanted, weight []float64) float64 {
	wanted, weight = wanted[:len(squared)], weight[:len(squared)]
	sum := 0.0
	for j, s := range squared {
		d := math.Sqrt(s)
		off := d - wanted[j]
		if sum += weight[j] * off * off; d > 0 {
			squared[j] = weight[j] * off / d
		}
	}
	return sum
}
