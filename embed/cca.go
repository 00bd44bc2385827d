package embed

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/internal/prefix"
	"github.com/skeleton/skeleton/metric"
)

const (
	pinLandmarks        = 3000
	firstRate, lastRate = 0.5, 0.005
	// settledShift is how far rows may move in the last epoch, as a share of the
	// final widths, for a run to count as converged.
	settledShift = 0.02
)

// LocalMDS is Venna and Kaski's local multidimensional scaling (2006). It pins
// one row at a time and moves the others to their input distances D from it, with
// weight λ if their output distance d is within the pin's width, plus 1-λ if D
// is. The widths shrink from the whole map to a neighbourhood.
//
// Its cost is Σw(d-D)² / ΣwD² at the final widths. It always runs every epoch,
// and has converged if the last one hardly moved the rows.
type LocalMDS struct {
	Settings
	// Lambda, up to 1, is λ; 0 means 0.9. Near 1 it avoids false neighbours, and
	// near 0 it avoids tears. The authors' dredviz calls 1-λ by this name.
	Lambda float64
	// Neighbors is how many rows lie within each final width; 0 means 20.
	Neighbors int
	// Epochs is how many times each row is pinned; 0 means 50, or more for few rows.
	Epochs int
	// Landmarks is how many rows, drawn at random, the method is run on; 0 means
	// 3,000. The others are interpolated.
	Landmarks int
	// Geodesic, if set, measures distances along that graph.
	Geodesic *Neighborhood
}

// Embed implements [Method].
func (m LocalMDS) Embed(ctx context.Context, space metric.Space) (*Result, error) {
	m.Lambda = cmp.Or(m.Lambda, 0.9)
	return m.embed(ctx, space, false)
}

// CCA is curvilinear component analysis (Demartines and Hérault 1997): [LocalMDS]
// with λ = 1 and one width for all rows, ending at the median of theirs. It keeps
// the distances that are short in the output, and so may tear a shape to lay it
// flat. The fields are those of LocalMDS.
type CCA struct {
	Settings
	Neighbors, Epochs, Landmarks int
	Geodesic                     *Neighborhood
}

// Embed implements [Method].
func (m CCA) Embed(ctx context.Context, space metric.Space) (*Result, error) {
	return LocalMDS{m.Settings, 1, m.Neighbors, m.Epochs, m.Landmarks, m.Geodesic}.embed(ctx, space, true)
}

// CDA is curvilinear distance analysis (Lee and Verleysen 2004): [CCA] on the
// lengths of the shortest paths through a neighbour graph.
type CDA struct {
	Settings
	Neighborhood
	Neighbors, Epochs, Landmarks int
}

// Embed implements [Method].
func (m CDA) Embed(ctx context.Context, space metric.Space) (*Result, error) {
	return CCA{m.Settings, m.Neighbors, m.Epochs, m.Landmarks, &m.Neighborhood}.Embed(ctx, space)
}

func (m LocalMDS) embed(ctx context.Context, space metric.Space, oneWidth bool) (*Result, error) {
	s, err := m.Resolve(space)
	err = cmp.Or(err, checkLambda(m.Lambda), limit.NotNegative("Neighbors", m.Neighbors), limit.NotNegative("Epochs", m.Epochs), limit.NotNegative("Landmarks", m.Landmarks))
	if err != nil {
		return nil, err
	}
	return s.finish(m.Geodesic.embed(ctx, s, space, func(ctx context.Context, s Settings, p part) (layout, error) {
		return bySample(ctx, s, p, cmp.Or(m.Landmarks, defaultSample(p, pinLandmarks)), func(ctx context.Context, s Settings, table dense.Matrix) (layout, error) {
			return m.fit(ctx, s, table, oneWidth)
		})
	}))
}

func (m LocalMDS) fit(ctx context.Context, s Settings, table dense.Matrix, oneWidth bool) (layout, error) {
	n := table.Rows
	y, err := everyRow(table).start(ctx, s)
	if err != nil || n == 1 {
		return layout{Result{Converged: true}, y}, err
	}
	widths, diameter := reach(ctx, table, cmp.Or(m.Neighbors, 20))
	if oneWidth {
		widths = slices.Repeat([]float64{slices.Sorted(slices.Values(widths))[n/2]}, n)
	}
	p := pinboard{table, y.Transpose(), m.Lambda, dense.New(1, n), dense.New(1, s.Dim)}
	r, err := p.anneal(ctx, s, diameter, widths, cmp.Or(m.Epochs, max(50, min(200, 100_000/n))))
	centreRows(p.axes) // the whole map drifts as it is pinned
	return layout{r, p.axes.Transpose()}, err
}

// reach returns the distance from each row to its k-th nearest other row, and
// the longest distance of all. It stops short if ctx is done.
func reach(ctx context.Context, table dense.Matrix, k int) (widths []float64, diameter float64) {
	k = min(k, table.Rows-1) + 1
	widths, best := make([]float64, table.Rows), heap.NewBest(k)
	for i := 0; i < table.Rows && ctx.Err() == nil; i++ {
		best.Reset()
		best.OfferAll(table.Row(i))
		widths[i], diameter = best.Distances[0], max(diameter, floats.Max(table.Row(i)))
	}
	return widths, diameter
}

// A pinboard is an output that moves around one pinned row at a time.
type pinboard struct {
	table, axes    dense.Matrix
	lambda         float64
	squared, point dense.Matrix // scratch
}

// anneal runs the epochs, while the rate and the widths fall geometrically.
func (p *pinboard) anneal(ctx context.Context, s Settings, diameter float64, widths []float64, epochs int) (Result, error) {
	n, random := len(widths), rand.New(rand.NewPCG(s.Seed, 5))
	order, before := prefix.Rows(n), make([]float64, len(p.axes.Data))
	for epoch := range epochs {
		copy(before, p.axes.Data)
		random.Shuffle(n, func(i, j int) { order[i], order[j] = order[j], order[i] })
		for at, i := range order {
			if err := ctx.Err(); err != nil {
				return Result{}, err
			}
			done := (float64(epoch) + float64(at)/float64(n)) / float64(epochs)
			// The widths arrive first, and the rate stays high while they travel.
			width := diameter * math.Pow(ratio(widths[i], diameter), min(1, done/0.8))
			p.pin(int(i), width, firstRate*math.Pow(lastRate/firstRate, done*done*done))
		}
		s.Progress(float64(epoch+1) / float64(epochs))
	}
	var misfit, total float64
	for i, width := range widths {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		for j, squared := range p.measure(i) {
			want := p.table.Row(i)[j]
			w, off := p.weight(squared, want, width), math.Sqrt(squared)-want
			misfit, total = misfit+w*off*off, total+w*want*want
		}
	}
	settled := kernel.SquaredDistance(before, p.axes.Data) <= settledShift*settledShift*kernel.Dot(widths, widths)
	return Result{Cost: min(ratio(misfit, total), math.MaxFloat64), Iterations: epochs, Converged: settled}, nil
}

// measure returns the squared output distances from row i, and leaves its place in p.point.
func (p *pinboard) measure(i int) []float64 {
	for axis := range p.point.Data {
		p.point.Data[axis] = p.axes.Row(axis)[i]
	}
	dense.SquaredDistances(p.squared, p.point, p.axes)
	return p.squared.Data
}

func (p *pinboard) weight(squared, want, width float64) (w float64) {
	if squared <= width*width {
		w = p.lambda
	}
	if want <= width {
		w += 1 - p.lambda
	}
	return w
}

// pin moves every row down the gradient of ½w(d-D)² for its pair with row i.
func (p *pinboard) pin(i int, width, rate float64) {
	squared, n := p.measure(i), p.axes.Cols
	for j, want := range p.table.Row(i) {
		if w := p.weight(squared[j], want, width); w > 0 && squared[j] > 0 {
			step := rate * w * (want/math.Sqrt(squared[j]) - 1)
			for axis, x := range p.point.Data {
				p.axes.Data[axis*n+j] += step * (p.axes.Data[axis*n+j] - x)
			}
		}
	}
}
