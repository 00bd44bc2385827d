package som

import (
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
)

// defaultShape gives each axis with any variance a side in proportion to the
// root of its spread, since a long, thin map has no room to bend.
func defaultShape(rows, dim int, variances []float64) []int {
	shape, neurons := slices.Repeat([]int{1}, dim), min(2500, 5*math.Sqrt(float64(rows)))
	var ratios []float64
	for _, v := range variances {
		if v > 1e-12*variances[0] {
			ratios = append(ratios, math.Pow(v/variances[0], 0.25))
		}
	}
	for axis := len(ratios) - 1; axis >= 0; axis-- {
		volume := 1.0
		for _, r := range ratios[:axis+1] {
			volume *= r / ratios[axis]
		}
		shape[axis] = max(1, int(math.Round(math.Pow(neurons/volume, 1/float64(axis+1)))))
		neurons /= float64(shape[axis])
	}
	return shape
}

// flatSheet spreads the grid evenly along the principal axes, with the same
// variance as the data, and its longest side along the first.
func flatSheet(ctx context.Context, g grid, axes *embed.Projection) (dense.Matrix, error) {
	order := make([]int, len(g))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return g[b] - g[a] })
	neurons := dense.New(g.size(), len(axes.Mean))
	var at []int
	for neuron := range neurons.Rows {
		if err := ctx.Err(); err != nil {
			return neurons, err
		}
		copy(neurons.Row(neuron), axes.Mean)
		at = g.position(at[:0], neuron)
		for i, axis := range axes.Axes {
			fraction := (float64(at[order[i]])+0.5)/float64(g[order[i]]) - 0.5
			kernel.AddScaled(neurons.Row(neuron), fraction*math.Sqrt(12*axes.Variances[i]), axis)
		}
	}
	return neurons, nil
}
