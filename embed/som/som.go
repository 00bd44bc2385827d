package som

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/internal/fit"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/metric"
)

// SOM is the self-organising map (Kohonen 1990) on a rectangular grid of Dim
// axes, with a Gaussian neighbourhood. The grid starts flat along the principal
// axes. As an embedding it gives each row its place on the grid, and its cost is
// the quantisation error.
type SOM struct {
	embed.Settings
	// Shape is the number of neurons along each axis, and overrides Dim. The
	// default has about 5√n neurons for n rows, up to about 2,500, with longer
	// sides where the data is longer. Training time grows with their square.
	Shape []int
	// Batch moves each neuron to a weighted mean of all rows once an epoch, on all
	// workers. Otherwise rows are shown one at a time, in random order.
	Batch bool
	// Epochs is how many times each row is shown. By default the map learns from
	// at most 100 rows a neuron: 20 times over with Batch, and otherwise until that
	// many have been shown.
	Epochs int
	// Width is the standard deviation of the neighbourhood at the start, in
	// steps of the grid; 0 means a quarter of the longest side. It falls to FinalWidth.
	Width float64
	// FinalWidth is 0.7 by default. Less fits the rows better, and folds more.
	FinalWidth float64
	// Rate is the fraction of the way to a row that its winner moves at the
	// start; 0 means 0.5. It falls to a tenth of that. Batch has no use for it.
	Rate float64
}

// rowsPerNeuron is how many rows settle a map.
const rowsPerNeuron = 100

// Embed implements [embed.Method]. A space without coordinates is first given
// 16 by [embed.MDS].
func (m SOM) Embed(ctx context.Context, space metric.Space) (*embed.Result, error) {
	const mdsDim = 16
	s, err := m.Resolve(space)
	if err != nil {
		return nil, err
	}
	points, ok := space.(*metric.Points)
	if !ok {
		placed, err := embed.MDS{Settings: fit.Quiet(s, mdsDim)}.Embed(ctx, space)
		if err != nil {
			return nil, err
		}
		points = placed.Points
	}
	m.Progress = func(fraction float64) { s.Progress(0.9 * fraction) }
	trained, err := m.Train(ctx, points)
	if err != nil {
		return nil, err
	}
	matches, err := trained.Match(ctx, points)
	if err != nil {
		return nil, err
	}
	s.Progress(1)
	return &embed.Result{Points: matches.Places, Cost: matches.QuantizationError, Iterations: trained.epochs, Converged: true}, nil
}

// Train fits a map to points.
func (m SOM) Train(ctx context.Context, points *metric.Points) (*Map, error) {
	m.Dim = cmp.Or(len(m.Shape), m.Dim)
	points, err := fit.Resolve(&m.Settings, points, limit.NotNegative("Epochs", m.Epochs),
		limit.NotNegative("Width", m.Width), limit.NotNegative("FinalWidth", m.FinalWidth), checkRate(m.Rate))
	if err != nil {
		return nil, err
	}
	// A few steps are enough for a start.
	axes, err := embed.PCA{Settings: fit.Quiet(m.Settings, m.Dim), MaxIterations: 8}.Fit(ctx, fit.Sample(points, 2000, m.Seed))
	if err != nil {
		return nil, err
	}
	if len(m.Shape) == 0 {
		m.Shape = defaultShape(points.Len(), m.Dim, axes.Variances)
	}
	if err := m.checkShape(points.Dim()); err != nil {
		return nil, err
	}
	g := grid(slices.Clone(m.Shape))
	enough := rowsPerNeuron * g.size()
	if m.Epochs == 0 {
		points = fit.Sample(points, enough, m.Seed)
	}
	m.FinalWidth = cmp.Or(m.FinalWidth, min(0.7, cmp.Or(m.Width, 1)))
	m.Width = cmp.Or(m.Width, max(m.FinalWidth, float64(slices.Max(g))/4))
	neurons, err := flatSheet(ctx, g, axes)
	if err != nil {
		return nil, err
	}
	if m.Batch {
		m.Epochs = cmp.Or(m.Epochs, 20)
		err = m.trainBatch(ctx, g, neurons, points)
	} else {
		m.Epochs, m.Rate = cmp.Or(m.Epochs, (enough-1)/points.Len()+1), cmp.Or(m.Rate, 0.5)
		err = m.trainOnline(ctx, g, neurons, points)
	}
	if err != nil {
		return nil, err
	}
	trained := &Map{grid: g, settings: fit.Quiet(m.Settings, m.Dim), epochs: m.Epochs}
	if trained.neurons, err = fit.Points(neurons); err != nil {
		return nil, err
	}
	m.Progress(1)
	return trained, nil
}

func (m SOM) checkShape(columns int) error {
	neurons := 1.0
	for axis, side := range m.Shape {
		if side < 1 {
			return fmt.Errorf("%w: Shape[%d] is %d; give each axis at least 1 neuron", metric.ErrOption, axis, side)
		}
		neurons *= float64(side)
	}
	// A batch has the neurons, their index and two tables of sums; a learner has
	// two tables for its block.
	return limit.Table(neurons, float64(4*columns+3*blockRows), m.MemoryLimit, "make Shape smaller")
}
