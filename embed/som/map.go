package som

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/internal/fit"
	"github.com/skeleton/skeleton/metric"
)

// A Map is a trained [SOM]. Neurons are numbered with the first axis changing
// fastest: on a map of width w, neuron x+w*y is at (x, y). It is safe for
// concurrent use.
type Map struct {
	grid     grid
	neurons  *metric.Points
	settings embed.Settings
	epochs   int
}

// Neurons returns the place of each neuron in the space of the data.
func (m *Map) Neurons() *metric.Points {
	if m == nil {
		return nil
	}
	return m.neurons
}

// Len returns the number of neurons.
func (m *Map) Len() int { return m.Neurons().Len() }

// Shape returns the number of neurons along each axis.
func (m *Map) Shape() []int {
	if m == nil {
		return nil
	}
	return slices.Clone(m.grid)
}

// Position returns the coordinates of a neuron on the grid, or nil if there is no
// such neuron.
func (m *Map) Position(neuron int) []int {
	if neuron < 0 || neuron >= m.Len() {
		return nil
	}
	return m.grid.position(nil, neuron)
}

// UMatrix returns the mean distance, in the space of the data, from each neuron
// to those that share a side with it. High values lie between clusters.
func (m *Map) UMatrix() []float64 {
	heights := make([]float64, m.Len())
	for neuron := range heights {
		sum, sides := 0.0, 0
		m.grid.along(neuron, func(_, _, before, after int) {
			sum += m.neurons.Distance(neuron, before) + m.neurons.Distance(neuron, after)
			sides += min(1, neuron-before) + min(1, after-neuron)
		})
		heights[neuron] = sum / float64(max(1, sides))
	}
	return heights
}

// DistancesFrom returns the distance, in the space of the data, from one neuron
// to each. Low values far away on the grid show where the map is folded or torn.
func (m *Map) DistancesFrom(neuron int) ([]float64, error) {
	if neuron < 0 || neuron >= m.Len() {
		return nil, fmt.Errorf("%w: neuron %d of a map that has %d; count from 0", metric.ErrRange, neuron, m.Len())
	}
	distances := make([]float64, m.Len())
	for other := range distances {
		distances[other] = m.neurons.Distance(neuron, other)
	}
	return distances, nil
}

// Similarity places each neuron in the unit disc, so that neurons near in the
// space of the data are near there. Scaled by about 50, the two values serve as
// a* and b* of a CIELAB colour (Kaski's similarity colouring).
func (m *Map) Similarity(ctx context.Context) ([][2]float64, error) {
	if err := metric.Check(m.Neurons()); err != nil {
		return nil, err
	}
	plane, err := embed.PCA{Settings: fit.Quiet(m.settings, 2)}.Embed(ctx, m.neurons)
	if err != nil {
		return nil, err
	}
	places, radius := make([][2]float64, m.Len()), math.SmallestNonzeroFloat64
	for neuron := range places {
		places[neuron] = [2]float64(plane.Points.Row(neuron))
		radius = max(radius, math.Hypot(places[neuron][0], places[neuron][1]))
	}
	for neuron, p := range places {
		places[neuron] = [2]float64{p[0] / radius, p[1] / radius}
	}
	return places, nil
}
