package persistence

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/internal/quantile"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors/sample"
	"github.com/skeleton/skeleton/reeb"
)

// The constants are in steps of the sampling: see [sample.Sample.Spacing].
const (
	// A feature that spans less than one step cannot be seen in the sample.
	leastRise = 1.0
	// A hole is real if it is wider than random sampling leaves gaps at its rim.
	leastWidth = 2.0
	// Without distances across a hole, its height has to tell. Holes left by
	// chance seldom span more than this.
	leastBlindRise = 5.5
	// A hole of h steps is a flaw in walls that are over h²/pinhole steps thick:
	// one pixel in a stroke of about 9. A large hole is real however thick they are.
	pinhole = 0.7
	// A hole of one pixel spans 1.4 to 2.8 steps, by the way the level sets cross it.
	onePixel = 2.4
	// Noise does not reach round this many real branches. Without that bound, the
	// search for each mesh of a network would spread all along its level.
	widestSearch = 24
)

// Denoise glues away the branches and loops of g that the local spacing of s
// explains. Unlike one threshold, that serves both a trunk and its twigs.
//
// The vertices of g are those of s. The rows of space are those that s was made
// from; space is nil if only a graph is known. Every local threshold is divided
// by detail, for which 1 is the default. The result shares its Height and Order
// with g.
//
// Where loops are too tangled to be judged one by one in near-linear time, as in
// a random graph, one threshold of up to four steps of the sampling removes them.
func Denoise(ctx context.Context, g *reeb.Graph, s *sample.Sample, space metric.Space, detail float64) (*reeb.Graph, error) {
	if !(detail > 0) || math.IsInf(detail, 0) {
		return nil, fmt.Errorf("%w: the detail is %v; it must be finite and over 0", metric.ErrOption, detail)
	}
	if err := g.Validate(); err != nil {
		return nil, err
	}
	if err := s.Validate(space); err != nil {
		return nil, err
	}
	if s.Graph.Len() != len(g.Height) {
		return nil, fmt.Errorf("%w: the sample has %d vertices and the Reeb graph %d", metric.ErrShape, s.Graph.Len(), len(g.Height))
	}
	return gauge.Watch(ctx, space, func(ctx context.Context, space metric.Space) (*reeb.Graph, error) {
		// Data near a graph takes far less effort than this. A cloud that fills
		// many dimensions, or a random graph, would take quadratic time.
		return denoise(ctx, g, s, space, detail, 1<<23+256*len(g.Edges))
	})
}

func denoise(ctx context.Context, g *reeb.Graph, s *sample.Sample, space metric.Space, detail float64, effort int) (*reeb.Graph, error) {
	n := &noise{Sample: s, space: space, height: g.Height, rise: s.Rise(g.Height), detail: detail}
	if space != nil && s.Rows != nil {
		n.space = metric.Subset(space, s.Rows)
	}
	n.deepest = math.Inf(1)
	if space == nil {
		n.deepest = leastBlindRise * slices.Max(n.rise) / detail
	}
	// One threshold is quicker, so it goes as far as it can. If the graph is then too
	// tangled to judge fork by fork, it goes on to the size of the noise in the tangle.
	threshold := leastRise * slices.Min(n.rise)
	for rises := leastRise; ; rises *= 2 {
		simplified, err := Simplify(ctx, g, threshold/detail)
		if err != nil {
			return nil, err
		}
		n.gluer, n.effort = newGluer(simplified), effort
		n.gluer.widest = widestSearch
		if err := n.judgeAll(ctx); err != nil {
			return nil, err
		}
		if g = n.gluer.graph(); !n.exhausted() || rises > leastBlindRise {
			return g, nil
		}
		threshold, effort = rises*n.riseAtMerges(g), effort/4
	}
}

// judgeAll glues small features first, so that large ones are judged with whole walls.
func (n *noise) judgeAll(ctx context.Context) error {
	for pass := 0; ; pass++ {
		if err := n.gluer.settle(ctx, unseen{n}); err != nil || pass == loopPasses {
			return err
		}
		if glued, err := n.gluer.sweep(ctx, n); !glued {
			return err
		}
	}
}

func (n *noise) exhausted() bool { return n.gluer.looks > n.effort }

// riseAtMerges returns the median rise where two paths of g meet from below.
func (n *noise) riseAtMerges(g *reeb.Graph) float64 {
	var rises []float64
	reached := make([]bool, len(g.Height))
	for _, e := range g.Edges {
		if reached[e.High] {
			rises = append(rises, n.rise[e.High])
		}
		reached[e.High] = true
	}
	return quantile.Median(rises)
}

// Gluing one loop changes the walls of the next, so loops are judged again.
const loopPasses = 2

// noise is the judge that compares each loop with the sampling around it.
type noise struct {
	*sample.Sample
	space        metric.Space // of the vertices, or nil
	height, rise []float64
	detail       float64
	deepest      float64 // bounds the persistence of a loop that may be glued

	gluer  *gluer
	effort int // the most looks that it may take
}

// unseen is the judge of the features that span less than one step.
type unseen struct{ *noise }

// The sample can be a few times sparser at a tip than at its saddle.
func (u unseen) reach(saddle int32) float64 {
	if u.exhausted() {
		return -1
	}
	return 3 * leastRise * u.rise[saddle] / u.detail
}

func (u unseen) glues(f *fork) bool {
	path := f.paths[0]
	return f.size*u.detail <= leastRise*max(u.rise[path[0]], u.rise[path[len(path)-1]])
}

func (n *noise) reach(int32) float64 {
	if n.exhausted() {
		return -1
	}
	return n.deepest
}

func (n *noise) glues(f *fork) bool {
	if !f.loop {
		return false
	}
	if n.space == nil {
		return f.size*n.detail < leastBlindRise*n.rise[n.weakest(f)]
	}
	if n.isPinhole(f) {
		return true
	}
	return !n.Lattice && !n.isWide(f)
}

// weakest returns the vertex at which the loop is most thinly sampled, judging
// each step along it by its densest vertex.
func (n *noise) weakest(f *fork) int32 {
	weakest := int32(none)
	for _, path := range f.paths {
		start, densest := path[0], path[0]
		for i, v := range path {
			if math.Abs(n.height[v]-n.height[start]) > n.rise[densest] || weakest == none && i == len(path)-1 {
				if weakest == none || n.Spacing[densest] > n.Spacing[weakest] {
					weakest = densest
				}
				start, densest = v, v
			}
			if n.Spacing[v] < n.Spacing[densest] {
				densest = v
			}
		}
	}
	return weakest
}

// isPinhole reports whether the hole is tiny beside the level sets through it.
func (n *noise) isPinhole(f *fork) bool {
	saddle, extent := f.paths[0][0], 0.0
	for _, path := range f.paths {
		for i := 0; i < len(path); i += 1 + len(path)/64 {
			extent = max(extent, n.space.Distance(int(saddle), int(path[i])))
		}
	}
	// Counted in the finest steps on the loop, so that one sparse saddle hides no hole.
	for _, path := range f.paths {
		if middle := path[len(path)/2]; n.rise[middle] < n.rise[saddle] {
			saddle = middle
		}
	}
	steps := f.size / n.rise[saddle]
	if steps < 3 {
		steps = onePixel
	}
	return steps*steps*math.Hypot(n.Spacing[saddle], n.Blur[saddle])*n.detail < pinhole*extent
}

// isWide reports whether the two sides of the loop are anywhere further apart
// than chance allows. Height alone cannot tell: two tracks along one road
// enclose a long hole.
func (n *noise) isWide(f *fork) bool {
	const probes = 7
	near, far := f.paths[0], f.paths[1]
	if len(near) > len(far) {
		near, far = far, near
	}
	previous := 0
	for probe := 1; probe <= probes; probe++ {
		i := probe * (len(near) - 1) / (probes + 1)
		if i == previous {
			continue
		}
		previous = i
		// Move to the inner rim at the height of the probe.
		level, window := n.height[near[i]], n.rise[near[i]]/2
		b, _ := n.closest(near[i], far, level, math.Inf(1))
		a, _ := n.closest(b, near, level, window)
		b, gap := n.closest(a, far, level, math.Inf(1))
		blur := min(n.Blur[a], n.Blur[b])
		chance := leastWidth * max(n.Spacing[a], n.Spacing[b]) / n.detail
		if gap > math.Hypot(chance, blur) {
			return true
		}
	}
	return false
}

// closest returns the vertex of path nearest to v, among those within window of level.
func (n *noise) closest(v int32, path []int32, level, window float64) (closest int32, distance float64) {
	distance = math.Inf(1)
	for _, u := range path {
		if math.Abs(n.height[u]-level) <= window {
			if d := n.space.Distance(int(v), int(u)); d < distance {
				closest, distance = u, d
			}
		}
	}
	return closest, distance
}
