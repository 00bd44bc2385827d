package som

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/landmark"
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
	return m.embed(ctx, space, (*machine).attract)
}

// Embed implements [embed.Method].
func (m NEXOM) Embed(ctx context.Context, space metric.Space) (*embed.Result, error) {
	return XOM(m).embed(ctx, space, (*machine).diverge)
}

// A rule moves the rows for the current place and neighbourhood, and returns its cost.
type rule func(x *machine, rate float64) float64

func (m XOM) embed(ctx context.Context, space metric.Space, step rule) (_ *embed.Result, err error) {
	if m.Settings, err = m.Resolve(space); err != nil {
		return nil, err
	}
	if err := cmp.Or(limit.NotNegative("Neighbors", m.Neighbors), limit.NotNegative("Epochs", m.Epochs),
		limit.NotNegative("Landmarks", m.Landmarks), checkRate(m.Rate)); err != nil {
		return nil, err
	}
	m.Neighbors, m.Epochs, m.Rate = cmp.Or(m.Neighbors, 8), cmp.Or(m.Epochs, 40), cmp.Or(m.Rate, 0.5)
	random := rand.New(rand.NewPCG(m.Seed, 2))
	landmarks := drawRows(random, space.Len(), cmp.Or(m.Landmarks, 2500))
	x, err := m.start(ctx, metric.Subset(space, landmarks))
	if err != nil {
		return nil, err
	}
	result := &embed.Result{Iterations: m.Epochs, Converged: true}
	if result.Cost, err = m.explore(ctx, x, random, step); err != nil {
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

// drawRows returns up to count distinct rows out of n, in rising order.
func drawRows(random *rand.Rand, n, count int) []int32 {
	rows := make([]int32, 0, min(n, count))
	for row := range n {
		if random.IntN(n-row) < count-len(rows) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// A machine is the state of an exploration.
type machine struct {
	images  dense.Matrix // one row for each axis, and one column for each landmark
	lists   *neighbors.Lists
	place   []float64
	squared []float64 // from place to each image
	shares  []share   // the winner's neighbourhood
	reach   float64   // the squared width of NEXOM's kernel
}

// start lays the rows out by MDS, stretched to fill the unit cube.
func (m XOM) start(ctx context.Context, space metric.Space) (*machine, error) {
	n := space.Len()
	placed, err := embed.MDS{Settings: quiet(m.Settings, m.Dim), Landmarks: max(128, 3*m.Dim)}.Embed(ctx, space)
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
	x.lists, err = neighbors.Nearest(ctx, space, max(n/4, 4*min(n, m.Neighbors)), searchOptions(m.Settings)...)
	return x, err
}

// explore runs all epochs, and returns the mean cost of the last.
func (m XOM) explore(ctx context.Context, x *machine, random *rand.Rand, step rule) (cost float64, err error) {
	n := x.images.Cols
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

func (x *machine) winner() int {
	dense.SquaredDistances(dense.View(x.squared, len(x.squared)), dense.View(x.place, len(x.place)), x.images)
	return floats.MinIdx(x.squared)
}

// gather finds the neighbourhood of a winner. It falls from 1 at the nearest
// other row to 1/e at that of the given rank: in many dimensions all distances
// are much alike, and only what they add to the least tells rows apart.
func (x *machine) gather(winner, rank int) {
	x.shares = append(x.shares[:0], share{winner, 1})
	if rank == 0 {
		return
	}
	rows, distances := x.lists.Row(winner)
	least := distances[0] * distances[0]
	precision := 1 / (distances[rank-1]*distances[rank-1] - least)
	for i, d := range distances[:min(len(rows), 4*rank)] {
		weight := 1.0
		if excess := d*d - least; excess > 0 {
			weight = math.Exp(-precision * excess)
		}
		if weight < faintest {
			break
		}
		x.shares = append(x.shares, share{int(rows[i]), weight})
	}
}

// move takes an image the given fraction of the way to the place.
func (x *machine) move(row int, fraction float64) {
	for axis, target := range x.place {
		image := &x.images.Data[axis*x.images.Stride+row]
		*image += fraction * (target - *image)
	}
}

// attract is the rule of XOM.
func (x *machine) attract(rate float64) float64 {
	sum, total := 0.0, 0.0
	for _, s := range x.shares {
		sum, total = sum+s.weight*x.squared[s.neuron], total+s.weight
		x.move(s.neuron, rate*s.weight)
	}
	return sum / total
}

// diverge is the rule of NEXOM. For the weight h of a row in the neighbourhood
// and g in the kernel, the cost is Σ h log(h/g) - h + g, and each row moves in
// proportion to (h-g) √g.
func (x *machine) diverge(rate float64) (cost float64) {
	for _, s := range x.shares {
		root := 1 / (1 + x.squared[s.neuron]/x.reach)
		cost += s.weight * (math.Log(s.weight/(root*root)) - 1)
		x.move(s.neuron, rate*s.weight*root)
	}
	const cutoff = 8.5 // where g is as low as the faintest weight
	for row, squared := range x.squared {
		if squared < cutoff*x.reach {
			root := 1 / (1 + squared/x.reach)
			cost += root * root
			x.move(row, -rate*root*root*root)
		}
	}
	return cost
}

// interpolate puts each row at a mean of the images of its nearest landmarks.
// Landmarks whose images are far from the nearest one's count for little, so
// that no row lands in the middle of a tear.
func interpolate(ctx context.Context, s embed.Settings, space metric.Space, landmarks []int32, images dense.Matrix) (*metric.Points, error) {
	const k = 6
	lists, err := landmark.Nearest(ctx, space, landmarks, k, s.Workers, s.MemoryLimit)
	if err != nil {
		return nil, err
	}
	cell := math.Pow(float64(len(landmarks)), -2/float64(s.Dim)) // squared
	places := dense.New(space.Len(), s.Dim)
	for row := range places.Rows {
		near, distances := lists.Row(row)
		first, total := images.Row(int(near[0])), 0.0
		copy(places.Row(row), first)
		if distances[0] == 0 {
			continue
		}
		for i, other := range near {
			image := images.Row(int(other))
			weight := (1 - distances[i]/distances[len(near)-1] + 1e-3) / distances[i] * math.Exp(-kernel.SquaredDistance(image, first)/(16*cell))
			total += weight
			pull(places.Row(row), image, weight/total)
		}
	}
	return asPoints(places)
}
