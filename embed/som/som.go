package som

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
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
	// default has about 5√n neurons for n rows, at most 2,500, with longer sides
	// where the data is longer.
	Shape []int
	// Batch moves each neuron to a weighted mean of all rows once an epoch, on all
	// workers. Otherwise rows are shown one at a time, in random order.
	Batch bool
	// Epochs is how many times each row is shown. The default is 20 with Batch,
	// and otherwise enough for 100 rows a neuron.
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
		placed, err := embed.MDS{Settings: quiet(s, mdsDim)}.Embed(ctx, space)
		if err != nil {
			return nil, err
		}
		points = placed.Points
	}
	trained, err := m.Train(ctx, points)
	if err != nil {
		return nil, err
	}
	matches, err := trained.Match(ctx, points)
	if err != nil {
		return nil, err
	}
	return &embed.Result{Points: matches.Places, Cost: matches.QuantizationError, Iterations: trained.epochs, Converged: true}, nil
}

// Train fits a map to points.
func (m SOM) Train(ctx context.Context, points *metric.Points) (*Map, error) {
	m.Dim = cmp.Or(len(m.Shape), m.Dim)
	var err error
	if m.Settings, points, err = resolve(m.Settings, points); err != nil {
		return nil, err
	}
	if err := m.check(points.Dim()); err != nil {
		return nil, err
	}
	// A few steps are enough for a start.
	axes, err := embed.PCA{Settings: quiet(m.Settings, m.Dim), MaxIterations: 8}.Fit(ctx, spread(points, 2000))
	if err != nil {
		return nil, err
	}
	if len(m.Shape) == 0 {
		m.Shape = defaultShape(points.Len(), m.Dim, axes.Variances)
	}
	g := grid(slices.Clone(m.Shape))
	m.FinalWidth = cmp.Or(m.FinalWidth, min(0.7, cmp.Or(m.Width, 1)))
	m.Width = cmp.Or(m.Width, max(m.FinalWidth, float64(slices.Max(g))/4))
	neurons := flatSheet(g, axes)
	if m.Batch {
		m.Epochs = cmp.Or(m.Epochs, 20)
		err = m.trainBatch(ctx, g, neurons, points)
	} else {
		m.Epochs, m.Rate = cmp.Or(m.Epochs, (100*g.size()-1)/points.Len()+1), cmp.Or(m.Rate, 0.5)
		err = m.trainOnline(ctx, g, neurons, points)
	}
	if err != nil {
		return nil, err
	}
	trained := &Map{grid: g, settings: quiet(m.Settings, m.Dim), epochs: m.Epochs}
	if trained.neurons, err = asPoints(neurons); err != nil {
		return nil, err
	}
	m.Progress(1)
	return trained, nil
}

func (m SOM) check(columns int) error {
	neurons := 1.0
	for axis, side := range m.Shape {
		if side < 1 {
			return fmt.Errorf("%w: Shape[%d] is %d; give each axis at least 1 neuron", metric.ErrOption, axis, side)
		}
		neurons *= float64(side)
	}
	return cmp.Or(limit.NotNegative("Epochs", m.Epochs), limit.NotNegative("Width", m.Width),
		limit.NotNegative("FinalWidth", m.FinalWidth), checkRate(m.Rate),
		limit.Table(neurons, float64(columns+2*blockRows), m.MemoryLimit, "make Shape smaller"))
}

// spread returns at most count rows of points, at even steps.
func spread(points *metric.Points, count int) *metric.Points {
	if points.Len() <= count {
		return points
	}
	rows := make([]int32, count)
	for i := range rows {
		rows[i] = int32(int64(i) * int64(points.Len()) / int64(count))
	}
	return points.Subset(rows)
}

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
func flatSheet(g grid, axes *embed.Projection) dense.Matrix {
	order := make([]int, len(g))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return g[b] - g[a] })
	neurons := dense.New(g.size(), len(axes.Mean))
	var at []int
	for neuron := range neurons.Rows {
		copy(neurons.Row(neuron), axes.Mean)
		at = g.position(at[:0], neuron)
		for i, axis := range axes.Axes {
			fraction := (float64(at[order[i]])+0.5)/float64(g[order[i]]) - 0.5
			kernel.AddScaled(neurons.Row(neuron), fraction*math.Sqrt(12*max(0, axes.Variances[i])), axis)
		}
	}
	return neurons
}
