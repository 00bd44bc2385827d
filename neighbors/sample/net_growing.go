package sample

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/kyroy/kdtree"
	"github.com/kyroy/kdtree/kdrange"

	"github.com/skeleton/skeleton/metric"
)

// A GrowingNet is a [Net] of points that arrive one by one. It stores only the
// centres, so it can thin a stream that would not fit in memory. The zero value
// is an empty Euclidean net of radius 0. It is not safe for concurrent use.
type GrowingNet struct {
	r       float64
	metric  metric.Metric
	centres []*metric.Points // of one row each
	// Inserting points into a k-d tree in sorted order, as a scanner or a track
	// gives them, takes quadratic time. So centres are kept in balanced trees of
	// falling size, which merge like the digits of a binary counter.
	trees   []centreTree
	indexed int // the centres from here on are in no tree yet
}

// smallestTree is how many centres are worth a tree.
const smallestTree = 32

// NewGrowingNet returns an empty net of radius r, measured by m.
func NewGrowingNet(r float64, m metric.Metric) (*GrowingNet, error) {
	// Only a metric that exists can read its own name back.
	if err := cmp.Or(checkNetRadius(r), m.UnmarshalText([]byte(m.String()))); err != nil {
		return nil, err
	}
	return &GrowingNet{r: r, metric: m}, nil
}

// Len returns the number of centres.
func (g *GrowingNet) Len() int {
	if g == nil {
		return 0
	}
	return len(g.centres)
}

// Centres returns a copy of the centres, in order of arrival.
func (g *GrowingNet) Centres() (*metric.Points, error) {
	if g.Len() == 0 {
		return nil, metric.Check(nil)
	}
	dim := g.centres[0].Dim()
	data := make([]float64, 0, dim*g.Len())
	for _, centre := range g.centres {
		data = append(data, centre.Flat()...)
	}
	return g.measured(data, dim)
}

func (g *GrowingNet) measured(data []float64, dim int) (*metric.Points, error) {
	p, err := metric.NewFlat(data, dim)
	if err != nil {
		return nil, err
	}
	return p.WithMetric(g.metric)
}

// Add returns the number of the nearest centre within the radius of point, the
// first of equals. If there is none, it copies point as a new centre. An error
// leaves the net as it was.
func (g *GrowingNet) Add(point []float64) (centre int, added bool, err error) {
	if g == nil {
		return 0, false, fmt.Errorf("%w: the net is nil; call NewGrowingNet", metric.ErrOption)
	}
	if g.Len() > 0 && len(point) != g.centres[0].Dim() {
		return 0, false, fmt.Errorf("%w: the point has %d coordinates and earlier ones have %d; give each the same number", metric.ErrShape, len(point), g.centres[0].Dim())
	}
	p, err := g.measured(slices.Clone(point), len(point))
	if err != nil {
		return 0, false, err
	}
	if centre = g.nearest(p); centre < g.Len() {
		return centre, false, nil
	}
	if g.centres = append(g.centres, p); g.Len() == g.indexed+smallestTree {
		first := g.indexed
		for last := len(g.trees) - 1; last >= 0 && first-g.trees[last].first == g.Len()-first; last-- {
			first, g.trees = g.trees[last].first, g.trees[:last]
		}
		g.trees, g.indexed = append(g.trees, newCentreTree(g.centres, first)), g.Len()
	}
	return centre, true, nil
}

// nearest returns the nearest centre within the radius, or g.Len().
func (g *GrowingNet) nearest(p *metric.Points) int {
	best, least := g.Len(), g.r
	try := func(centre int) {
		if d := g.metric.Distance(p.Flat(), g.centres[centre].Flat()); d < least || d == least && centre < best {
			best, least = centre, d
		}
	}
	for centre := g.indexed; centre < g.Len(); centre++ {
		try(centre)
	}
	for _, tree := range g.trees {
		const roundoff = 1e-9
		box, reach := make(kdrange.Range, len(tree.axes)), g.metric.ToChord(least)*(1+roundoff)
		for i, axis := range tree.axes {
			x := p.Cartesian().Flat()[axis]
			box[i] = [2]float64{x - reach, x + reach}
		}
		for _, found := range tree.RangeSearch(box) {
			try(found.(*treePoint).centre)
		}
	}
	return best
}

// A centreTree indexes a run of centres by a few of their Cartesian axes. The
// tree splits along each axis in turn, so it must not be shown narrow ones.
type centreTree struct {
	*kdtree.KDTree
	first int
	axes  []int
}

type treePoint struct {
	centre    int
	cartesian []float64
	axes      []int
}

func (p *treePoint) Dimensions() int         { return len(p.axes) }
func (p *treePoint) Dimension(i int) float64 { return p.cartesian[p.axes[i]] }

func newCentreTree(centres []*metric.Points, first int) centreTree {
	axes := wideAxes(centres[first:])
	points := make([]kdtree.Point, 0, len(centres)-first)
	for centre := first; centre < len(centres); centre++ {
		points = append(points, &treePoint{centre, centres[centre].Cartesian().Flat(), axes})
	}
	return centreTree{kdtree.New(points), first, axes}
}

func wideAxes(centres []*metric.Points) []int {
	const mostAxes, narrowShare = 8, 1.0 / 16
	dim := centres[0].Cartesian().Dim()
	axes, extents := make([]int, dim), make([]float64, dim)
	for axis := range axes {
		low, high := math.Inf(1), math.Inf(-1)
		for _, centre := range centres {
			x := centre.Cartesian().Flat()[axis]
			low, high = min(low, x), max(high, x)
		}
		axes[axis], extents[axis] = axis, high-low
	}
	slices.SortStableFunc(axes, func(a, b int) int { return cmp.Compare(extents[b], extents[a]) })
	widest := extents[axes[0]]
	return slices.DeleteFunc(axes[:min(dim, mostAxes)], func(axis int) bool { return extents[axis] < narrowShare*widest })
}
