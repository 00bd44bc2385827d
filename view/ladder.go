package view

import (
	"math"
	"slices"
	"strconv"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/persistence"
)

// A rung is a setting of the slider: a detail, or if that is 0 a threshold.
type rung struct{ detail, threshold float64 }

func (r rung) option() skeleton.Option {
	if r.detail > 0 {
		return skeleton.WithDetail(r.detail)
	}
	return skeleton.WithSimplify(r.threshold)
}

// spelling returns the flag and the Go option that give r.
func (r rung) spelling() (flag, code string) {
	if r.detail > 0 {
		value := strconv.FormatFloat(r.detail, 'g', -1, 64)
		return "--detail " + value, "skeleton.WithDetail(" + value + ")"
	}
	value := strconv.FormatFloat(r.threshold, 'g', -1, 64)
	return "--simplify " + value, "skeleton.WithSimplify(" + value + ")"
}

// ladder returns the rung of g, and at most n others that lead away from it.
func ladder(g *skeleton.Graph, n int) (own rung, coarser, finer []rung) {
	if g.Params.Detail == 0 {
		coarser, finer = thresholds(g, n)
		return rung{threshold: g.Params.Simplify}, coarser, finer
	}
	// Steps widen away from the skeleton's own detail, to a factor of 10 at the last.
	steps := func(count int, sign float64) (rungs []rung) {
		for i := range count {
			power := math.Pow(float64(i+1)/float64(max(count, 3)), 1.2)
			rungs = append(rungs, rung{detail: rounded(g.Params.Detail*math.Pow(10, sign*power), 2)})
		}
		return rungs
	}
	return rung{detail: g.Params.Detail}, steps(n-n/2, -1), steps(n/2, 1)
}

// thresholds returns at most n short numbers, each in a gap of the diagram, that
// keep geometrically growing numbers of features.
func thresholds(g *skeleton.Graph, n int) (coarser, finer []rung) {
	var sizes []float64
	for _, f := range g.Diagram {
		if f.Kind != persistence.Component && f.Persistence() > 0 {
			sizes = append(sizes, f.Persistence())
		}
	}
	if len(sizes) == 0 {
		return nil, nil
	}
	slices.Sort(sizes)
	sizes = slices.Concat([]float64{0}, sizes, []float64{2 * sizes[len(sizes)-1]})
	slices.Reverse(sizes)
	most, kept, last := min(len(sizes)-2, maxFeatures), -1, math.Inf(1)
	for i := range n {
		if kept = max(kept+1, int(math.Pow(float64(most+1), float64(i)/float64(max(n-1, 1)))+0.5)-1); kept > most {
			break
		}
		switch threshold := shortest(sizes[kept+1], sizes[kept]); {
		case threshold >= last:
		case threshold > g.Params.Simplify:
			coarser, last = append(coarser, rung{threshold: threshold}), threshold
		case threshold < g.Params.Simplify:
			finer, last = append(finer, rung{threshold: threshold}), threshold
		}
	}
	slices.Reverse(coarser)
	return coarser, finer
}

// shortest returns a number of few digits between low and high or, if they are
// very close, near them.
func shortest(low, high float64) (x float64) {
	for digits := 1; digits <= 4; digits++ {
		if x = rounded(low/2+high/2, digits); low < x && x < high {
			break
		}
	}
	return x
}

func rounded(x float64, digits int) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64) // it parses what it wrote
	return x
}
