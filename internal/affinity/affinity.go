// Package affinity turns distances into the chances of being picked as a
// neighbour, as stochastic neighbour embedding and its relatives do.
package affinity

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/kernel"
)

// sharpest is the largest β, which keeps it finite.
const sharpest = 1e300

// Fit fills chances in proportion to exp(-β·squared[j]), with the β that gives
// them the perplexity, or effective number of neighbours, asked for. Ties for
// nearest raise a perplexity that they make unreachable, and β is 0 if even equal
// chances fall short. The search starts from guess, if that is positive. The
// offset is that of [Chances].
func Fit(chances, squared []float64, perplexity, guess float64) (beta, offset float64) {
	if len(squared) == 0 {
		return 0, 0
	}
	least, ties, spread := minimum(squared), 0.0, 0.0
	for _, s := range squared {
		if spread += s - least; s == least {
			ties++
		}
	}
	if perplexity = max(perplexity, ties+0.5); perplexity >= float64(len(squared)) {
		return 0, Chances(chances, squared, 0)
	}
	if beta = guess; !(beta > 0) {
		beta = min(float64(len(squared))/spread, sharpest)
	}
	// Entropy falls as β rises. Newton's method runs on log β, inside a bracket.
	low, high := 0.0, math.Inf(1)
	for step := 0; ; step++ {
		sum := kernel.Decay(chances, squared, beta, least)
		var mean, square float64
		for j, p := range chances[:len(squared)] {
			if p > 0 {
				x := beta * (squared[j] - least)
				mean, square = mean+p*x, square+p*x*x
			}
		}
		mean, square = mean/sum, square/sum
		excess := math.Log(sum/perplexity) + mean
		if math.Abs(excess) < 1e-6 || beta >= sharpest || step == 200 {
			return beta, normalize(chances[:len(squared)], sum, beta*least)
		}
		if excess > 0 {
			low = beta
		} else {
			high = beta
		}
		leap := excess / max(square-mean*mean, 1e-300)
		if beta *= math.Exp(max(-3, min(3, leap))); beta <= low || beta >= high {
			beta = math.Sqrt(low) * math.Sqrt(high)
		}
	}
}

// Chances fills chances in proportion to exp(-β·squared[j]), summing to 1. It
// returns the offset for which their logarithms are offset - β·squared[j].
func Chances(chances, squared []float64, beta float64) (offset float64) {
	if len(squared) == 0 {
		return 0
	}
	least := minimum(squared)
	return normalize(chances[:len(squared)], kernel.Decay(chances, squared, beta, least), beta*least)
}

func normalize(chances []float64, sum, shift float64) (offset float64) {
	floats.Scale(1/sum, chances)
	return shift - math.Log(sum)
}

// minimum is several times quicker than slices.Min, which looks out for NaN.
func minimum(values []float64) float64 {
	least := values[0]
	for j := 0; j < len(values); j = kernel.NextBelow(values, j, least) {
		least = values[j]
	}
	return least
}
