package som

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/internal/fit"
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
	// more than rows, and any that end up with neither a row nor an edge are left
	// out. Time grows with their square.
	Prototypes int
	// Steps is how many rows are shown; 0 means 300 for each prototype.
	Steps int
	// Lifetime is how many wins of its ends an edge outlives without being
	// renewed; 0 means 100. Less leaves only the edges that many rows support.
	Lifetime int
}

// Fit learns a network from points. An edge's weight is the number of rows whose
// nearest two prototypes it joins in the end, which can be 0.
func (m TRN) Fit(ctx context.Context, points *metric.Points) (*Network, error) {
	points, err := fit.Resolve(&m.Settings, points,
		limit.NotNegative("Prototypes", m.Prototypes), limit.NotNegative("Steps", m.Steps), limit.NotNegative("Lifetime", m.Lifetime))
	if err != nil {
		return nil, err
	}
	size := min(points.Len(), cmp.Or(m.Prototypes, min(1000, int(math.Ceil(math.Sqrt(float64(points.Len())))))))
	ages, lifetime := make(ageing, size), cmp.Or(m.Lifetime, 100)
	prototypes, err := neuralGas(ctx, m.Settings, points, size, cmp.Or(m.Steps, 300*size), func(best, second int32) { ages.renew(best, second, lifetime) })
	if err != nil {
		return nil, err
	}
	network, err := InducedDelaunay(ctx, prototypes, points, fit.Quiet(m.Settings, 1))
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
	network.dropIdle()
	m.Progress(1)
	return network, nil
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
