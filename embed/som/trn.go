package som

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/metric"
)

// TRN is the topology representing network (Martinetz and Schulten 1994). It is
// a neural gas: each row shown draws the prototypes towards it, by a weight that
// falls with their rank in distance. The row also joins its two nearest
// prototypes, and an edge that no row renews grows old and expires.
//
// Dim is not used.
type TRN struct {
	embed.Settings
	// Prototypes is √n for n rows by default, and at most 1,000. There are never
	// more than rows.
	Prototypes int
	// Steps is how many rows are shown; 0 means 300 for each prototype.
	Steps int
	// Lifetime is how many wins of its ends an edge outlives without being
	// renewed; 0 means 100. Less leaves only the edges that many rows support.
	Lifetime int
}

// Fit learns a network from points. An edge's weight is the number of rows whose
// nearest two prototypes it joins in the end, which can be 0.
func (m TRN) Fit(ctx context.Context, points *metric.Points) (_ *Network, err error) {
	if m.Settings, points, err = resolve(m.Settings, points); err != nil {
		return nil, err
	}
	if err := cmp.Or(limit.NotNegative("Prototypes", m.Prototypes), limit.NotNegative("Steps", m.Steps), limit.NotNegative("Lifetime", m.Lifetime)); err != nil {
		return nil, err
	}
	size := min(points.Len(), cmp.Or(m.Prototypes, min(1000, int(math.Ceil(math.Sqrt(float64(points.Len())))))))
	ages, lifetime := make(ageing, size), cmp.Or(m.Lifetime, 100)
	prototypes, err := neuralGas(ctx, m.Settings, points, size, cmp.Or(m.Steps, 300*size), func(best, second int32) { ages.renew(best, second, lifetime) })
	if err != nil {
		return nil, err
	}
	network, err := InducedDelaunay(ctx, prototypes, points, searchOptions(m.Settings)...)
	if err != nil {
		return nil, err
	}
	support, alive := tally{}, tally{}
	for _, e := range network.Edges {
		support[pair(e.From, e.To)] = int(e.Weight)
	}
	for from, links := range ages {
		for _, l := range links {
			alive[pair(int32(from), l.to)] = support[pair(int32(from), l.to)]
		}
	}
	network.Edges = alive.edges()
	m.Progress(1)
	return network, nil
}

// neuralGas places size prototypes among points. It tells won the two nearest
// to each row of the second half of the steps, when they have nearly settled.
func neuralGas(ctx context.Context, s embed.Settings, points *metric.Points, size, steps int, won func(best, second int32)) (*metric.Points, error) {
	const firstRange, lastRange, firstRate, lastRate = 8, 0.05, 0.4, 0.02
	random := rand.New(rand.NewPCG(s.Seed, 3))
	prototypes := dense.View(points.Subset(drawRows(random, points.Len(), size)).Flat(), points.Dim())
	rows, squared := make([]int32, size), make([]float64, size)
	for step := range steps {
		done := float64(step) / float64(steps)
		if step%64 == 0 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			s.Progress(0.9 * done)
		}
		x, reach := points.Row(random.IntN(points.Len())), decay(min(firstRange, float64(size)/8), lastRange, done)
		ranks := min(size, 2+int(4*reach))
		best := heap.Best{Rows: rows[:ranks], Distances: squared[:ranks]}
		best.Reset()
		for p := range size {
			best.Offer(int32(p), kernel.SquaredDistance(x, prototypes.Row(p)))
		}
		best.Sort()
		rate, fade := decay(firstRate, lastRate, done), math.Exp(-1/reach)
		for _, p := range best.Rows {
			pull(prototypes.Row(int(p)), x, rate)
			rate *= fade
		}
		if size > 1 && done >= 0.5 {
			won(rows[0], rows[1])
		}
	}
	return asPoints(prototypes)
}

// An ageing lists the live edges at each prototype. An edge's age is the sum of
// those at its two ends.
type ageing [][]link

type link struct {
	to  int32
	age int
}

// renew ages the edges of the best prototype, and makes that to the second new.
func (a ageing) renew(best, second int32, lifetime int) {
	find := func(from, to int32) int {
		return slices.IndexFunc(a[from], func(l link) bool { return l.to == to })
	}
	if find(best, second) < 0 {
		a[best], a[second] = append(a[best], link{to: second}), append(a[second], link{to: best})
	}
	kept := a[best][:0]
	for _, l := range a[best] {
		back := find(l.to, best)
		if l.age++; l.to == second {
			l.age, a[second][back].age = 0, 0
		}
		if l.age+a[l.to][back].age > lifetime {
			a[l.to] = slices.Delete(a[l.to], back, back+1)
		} else {
			kept = append(kept, l)
		}
	}
	a[best] = kept
}
