package som

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/internal/fit"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// XOM is the exploration machine (Wismüller 2009). It draws a place in the unit
// square or cube, finds the row that lies nearest to it there, and moves that row
// and those like it in the input towards the place. So the rows spread out evenly.
//
// A row's neighbourhood is a Gaussian of the input distance, with a width of its
// own that narrows from a sixteenth of the rows to Neighbors of them. The distances
// need not obey the triangle inequality. The cost is the mean squared distance
// from a place to the rows drawn to it, by weight, in the last epoch.
type XOM struct {
	embed.Settings
	// Neighbors is how many rows are within a neighbourhood's width at the end;
	// 0 means 8.
	Neighbors int
	// Epochs is the number of places drawn for each landmark; 0 means 40.
	Epochs int
	// Rate is the fraction of the way to a place that its winner moves at the
	// start; 0 means 0.5. It falls to a tenth of that.
	Rate float64
	// Landmarks is how many rows are moved; 0 means 2,500. Time grows with its
	// square. Any other row is put among its nearest landmarks.
	Landmarks int
}

// NEXOM is neighbour embedding XOM (Bunte et al. 2011). Rows that lie near a
// drawn place, and are unlike its winner, are also pushed away, which opens gaps
// between clusters. That descends the generalised Kullback-Leibler divergence
// between the winner's neighbourhood and a heavy-tailed kernel around the place,
// 1/(1+d²/w²)². The cost is its mean over the last epoch.
type NEXOM XOM

// Embed implements [embed.Method].
func (m XOM) Embed(ctx context.Context, space metric.Space) (*embed.Result, error) {
	return m.run(ctx, space, (*machine).attract)
}

// Embed implements [embed.Method].
func (m NEXOM) Embed(ctx context.Context, space metric.Space) (*embed.Result, error) {
	return XOM(m).run(ctx, space, (*machine).diverge)
}

func (m XOM) run(ctx context.Context, space metric.Space, step rule) (_ *embed.Result, err error) {
	if m.Settings, err = m.Resolve(space); err != nil {
		return nil, err
	}
	if err := cmp.Or(limit.NotNegative("Neighbors", m.Neighbors), limit.NotNegative("Epochs", m.Epochs),
		limit.NotNegative("Landmarks", m.Landmarks), checkRate(m.Rate)); err != nil {
		return nil, err
	}
	m.Neighbors, m.Epochs, m.Rate = cmp.Or(m.Neighbors, 8), cmp.Or(m.Epochs, 40), cmp.Or(m.Rate, 0.5)
	landmarks := fit.Rows(space.Len(), cmp.Or(m.Landmarks, 2500), m.Seed)
	x, err := m.start(ctx, metric.Subset(space, landmarks))
	if err != nil {
		return nil, err
	}
	result := &embed.Result{Iterations: m.Epochs, Converged: true}
	if result.Cost, err = m.explore(ctx, x, step); err != nil {
		return nil, err
	}
	if len(landmarks) < space.Len() {
		result.Landmarks = len(landmarks)
	}
	if result.Points, err = interpolate(ctx, m.Settings, space, landmarks, x.images.Transpose()); err != nil {
		return nil, err
	}
	m.Progress(1)
	return result, nil
}

// start lays the rows out by MDS, stretched to fill the unit cube.
func (m XOM) start(ctx context.Context, space metric.Space) (*machine, error) {
	n := space.Len()
	k := max(n/4, 4*min(n, m.Neighbors))
	if err := limit.Neighbors(float64(n)*float64(min(n, k)), m.MemoryLimit, "lower Landmarks"); err != nil {
		return nil, err
	}
	placed, err := embed.MDS{Settings: fit.Quiet(m.Settings, m.Dim), Landmarks: max(128, 3*m.Dim)}.Embed(ctx, space)
	if err != nil {
		return nil, err
	}
	x := &machine{images: dense.View(placed.Points.Flat(), m.Dim).Transpose(), place: make([]float64, m.Dim), squared: make([]float64, n)}
	for axis := range m.Dim {
		values := x.images.Row(axis)
		sorted := slices.Sorted(slices.Values(values))
		for i, v := range values {
			rank, _ := slices.BinarySearch(sorted, v)
			values[i] = (float64(rank) + 0.5) / float64(n)
		}
	}
	if x.lists, err = neighbors.Nearest(ctx, space, k, fit.Search(m.Settings)...); err != nil {
		return nil, err
	}
	x.weights = make([]float64, x.lists.K)
	floats.Mul(x.lists.Distance, x.lists.Distance)
	return x, nil
}

// explore runs all epochs, and returns the mean cost of the last.
func (m XOM) explore(ctx context.Context, x *machine, step rule) (cost float64, err error) {
	random, n := rand.New(rand.NewPCG(m.Seed, 2)), x.images.Cols
	for epoch := range m.Epochs {
		done := float64(epoch+1) / float64(m.Epochs)
		within := decay(float64(max(n/16, m.Neighbors)), float64(m.Neighbors), min(1, 1.25*done))
		rank, rate := int(min(float64(x.lists.K), math.Round(within))), decay(m.Rate, m.Rate/10, done)
		// The kernel holds half as many rows as are drawn in. With more, rows are
		// pushed out of the cube.
		x.reach = math.Pow(float64(rank+1)/float64(2*n), 2/float64(m.Dim)) / math.Pi
		cost = 0
		for range n {
			if err := ctx.Err(); err != nil {
				return 0, err
			}
			for axis := range x.place {
				x.place[axis] = random.Float64()
			}
			x.gather(x.winner(), rank)
			cost += step(x, rate) / float64(n)
		}
		m.Progress(0.9 * done)
	}
	return cost, nil
}
