// Package affinity turns distances into the chances of being picked as a
// neighbour, as stochastic neighbour embedding and its relatives do.
package affinity

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Vanishing is the exponent past which exp(-x) is lost in a sum that holds 1.
const Vanishing = 40

// Precision returns the β for which chances in proportion to exp(-β·squared[j])
// have the given perplexity: the effective number of neighbours. Ties for
// nearest raise a perplexity that they make unreachable, and β is 0 if even
// equal chances fall short. It starts from guess, if that is positive.
func Precision(squared []float64, perplexity, guess float64) float64 {
	if len(squared) == 0 {
		return 0
	}
	least, ties, spread := floats.Min(squared), 0.0, 0.0
	for _, s := range squared {
		if spread += s - least; s == least {
			ties++
		}
	}
	if perplexity = max(perplexity, ties+0.5); perplexity >= float64(len(squared)) {
		return 0
	}
	// Entropy falls as β rises. Newton's method runs on log β, inside a bracket.
	target, beta := math.Log(perplexity), guess
	if !(beta > 0) {
		beta = min(float64(len(squared))/spread, 1e300)
	}
	low, high := 0.0, math.Inf(1)
	for range 200 {
		var sum, first, second float64
		for _, s := range squared {
			if x := beta * (s - least); x < Vanishing {
				p := math.Exp(-x)
				sum, first, second = sum+p, first+p*x, second+p*x*x
			}
		}
		mean := first / sum
		excess := math.Log(sum) + mean - target
		if math.Abs(excess) < 1e-6 || beta >= 1e300 {
			break
		}
		if excess > 0 {
			low = beta
		} else {
			high = beta
		}
		step := excess / max(second/sum-mean*mean, 1e-300)
		if beta *= math.Exp(max(-3, min(3, step))); beta <= low || beta >= high {
			beta = math.Sqrt(low) * math.Sqrt(high)
		}
	}
	return beta
}

// Chances fills chances in proportion to exp(-β·squared[j]), summing to 1. It
// returns the offset for which their logarithms are offset - β·squared[j].
func Chances(chances, squared []float64, beta float64) (offset float64) {
	if len(squared) == 0 {
		return 0
	}
	least, sum := floats.Min(squared), 0.0
	for j, s := range squared {
		chances[j] = 0
		if x := beta * (s - least); x < Vanishing {
			chances[j] = math.Exp(-x)
			sum += chances[j]
		}
	}
	floats.Scale(1/sum, chances[:len(squared)])
	return beta*least - math.Log(sum)
}
