package som

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/embed/internal/fit"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

func (m SOM) trainBatch(ctx context.Context, g grid, neurons dense.Matrix, points *metric.Points) error {
	dim := neurons.Cols
	// Each row of sums ends with the weight of what was summed.
	sums, spare := dense.New(neurons.Rows, dim+1), dense.New(neurons.Rows, dim+1)
	var b bell
	for epoch := range m.Epochs {
		prototypes, err := fit.Points(neurons)
		if err != nil {
			return err
		}
		winners, err := fit.Nearest(ctx, m.Settings, prototypes, points, 1)
		if err != nil {
			return err
		}
		clear(sums.Data)
		for row, winner := range winners.Index {
			sum := sums.Row(int(winner))
			kernel.AddScaled(sum[:dim], 1, points.Row(row))
			sum[dim]++
		}
		width := decay(m.Width, m.FinalWidth, float64(epoch+1)/float64(m.Epochs))
		b.set(g, width, 6)
		for axis, side := range g {
			if side == 1 {
				continue
			}
			if err := g.blur(ctx, m.Workers, spare, sums, axis, b); err != nil {
				return err
			}
			sums, spare = spare, sums
		}
		for neuron := range neurons.Rows {
			if sum := sums.Row(neuron); sum[dim] > 0 {
				floats.ScaleTo(neurons.Row(neuron), 1/sum[dim], sum[:dim])
			}
		}
		m.Progress(float64(epoch+1) / float64(m.Epochs))
	}
	return nil
}

// blur convolves src with b along one axis of the grid.
func (g grid) blur(ctx context.Context, workers int, dst, src dense.Matrix, axis int, b bell) error {
	stride := g[:axis].size()
	return parallel.For(ctx, workers, src.Rows, parallel.Grain(len(b)*src.Cols), func(_, lo, hi int) {
		for neuron := lo; neuron < hi; neuron++ {
			clear(dst.Row(neuron))
			at := neuron / stride % g[axis]
			for d := -min(at, len(b)-1); d < min(g[axis]-at, len(b)); d++ {
				kernel.AddScaled(dst.Row(neuron), b[max(d, -d)], src.Row(neuron+d*stride))
			}
		}
	})
}
