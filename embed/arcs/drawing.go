package arcs

import (
	"context"
	"iter"
	"slices"

	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors/sample"
)

// A Drawing is a graph of curves that is being worked on. It is not safe for
// concurrent use.
type Drawing struct {
	metric  metric.Metric
	points  *metric.Points // Cartesian, one for each vertex
	sample  *sample.Sample
	height  []float64
	rise    []float64
	workers int

	nodes []*node
	arcs  []*arc
	cuts  []int32 // a vertex near each place where a loop was opened
	// intrinsic says that lengths are differences of height.
	intrinsic bool
	// fitted says that knots no longer stand for level sets.
	fitted bool
}

// A knot is a vertex of a curve, with what is known of the points around it.
type knot struct {
	at      []float64 // never changed in place, so that knots may share it
	radius  float64   // root mean square distance of the points
	scatter float64   // the part of radius that no closer fit would remove
	width   float64   // how far the points reach in any one direction
	girth   float64   // the same, judged by the level set that the knot came from
	spacing float64   // of the sample
	count   float64   // of the points
	adrift  bool      // no point is nearest to the curve on either side

	height  float64
	vertex  int32   // the first that it stands for
	members []int32 // the vertices that it stands for, until the curves are fitted
}

type node struct {
	at       []float64
	vertex   int32     // where it came from
	arms     []arm     // a loop has two
	members  []int32   // itself, and the vertices of what was pruned here
	origin   []float64 // where a junction started
	leash    float64   // how far it may go from there
	parted   bool      // it is a tip where a contact was cut
	absorbed float64   // the length of the links merged into it
	gone     bool
}

// An arc's first and last knots lie at its nodes.
type arc struct {
	ends  [2]*node
	knots []knot
	age   int     // the rounds of fitting that it has had; a change nearby takes some back
	clear float64 // the length by which a thick branch stands clear of all others
	gone  bool
}

// An arm is an arc as seen from one of its ends.
type arm struct {
	*arc
	end int
}

func (a arm) near() *node { return a.ends[a.end] }
func (a arm) far() *node  { return a.ends[1-a.end] }

// knot returns the ith knot from the near end.
func (a arm) knot(i int) *knot {
	if a.end == 1 {
		i = len(a.knots) - 1 - i
	}
	return &a.knots[i]
}

// outward returns a copy of the knots, from the near end.
func (a arm) outward() []knot {
	knots := slices.Clone(a.knots)
	if a.end == 1 {
		slices.Reverse(knots)
	}
	return knots
}

// replace puts k in place of the first count knots from the near end.
func (a arm) replace(count int, k knot) {
	if a.end == 0 {
		a.knots = append([]knot{k}, a.knots[count:]...)
	} else {
		a.knots = append(a.knots[:len(a.knots)-count], k)
	}
}

// along returns the point at distance s from the near end, or else the far end.
func (a arm) along(s float64) []float64 {
	from, to, t := a.locate(s)
	return between(from.at, to.at, t)
}

func (a arm) widthAt(s float64) float64 {
	from, to, t := a.locate(s)
	return from.width + t*(to.width-from.width)
}

// locate returns the knots on either side of distance s, and the fraction between.
func (a arm) locate(s float64) (from, to *knot, t float64) {
	for i := 1; i < len(a.knots); i++ {
		from, to = a.knot(i-1), a.knot(i)
		step := distance(from.at, to.at)
		if s < step {
			return from, to, s / step
		}
		s -= step
	}
	return to, to, 0
}

func (a *arc) length() (length float64) {
	for i := range a.knots[1:] {
		length += distance(a.knots[i].at, a.knots[i+1].at)
	}
	return length
}

// span returns the range of the heights along a.
func (a *arc) span() float64 {
	low, high := a.knots[0].height, a.knots[0].height
	for i := range a.knots {
		low, high = min(low, a.knots[i].height), max(high, a.knots[i].height)
	}
	return high - low
}

// points returns about how many points lie along a.
func (a *arc) points() (count float64) {
	for i := range a.knots[1:] {
		count += (a.knots[i].count + a.knots[i+1].count) / 2
	}
	return count
}

// isTight reports whether a is a small loop or one of its two sides, which
// whatever straightens arcs would pull shut.
func (a *arc) isTight() bool {
	const mostKnots, mostArms = 24, 8
	from := a.ends[0]
	return len(a.knots) <= mostKnots && len(from.arms) <= mostArms &&
		slices.ContainsFunc(from.arms, func(b arm) bool { return b != arm{a, 0} && b.far() == a.ends[1] })
}

// isRing reports whether a is a whole component with no tip or junction.
func (a *arc) isRing() bool { return a.ends[0] == a.ends[1] && len(a.ends[0].arms) == 2 }

// isHub reports whether n has too many arms to be noise, or to be edited arm by arm.
func (n *node) isHub() bool { return len(n.arms) > 256 }

func (n *node) isTip() bool { return len(n.arms) == 1 }

func (n *node) moveTo(at []float64) {
	n.at = at
	for _, a := range n.arms {
		a.knot(0).at = at
	}
}

func (d *Drawing) isEmpty() bool { return d == nil || len(d.arcs) == 0 }

// eachArc visits the arcs in parallel, until ctx is done.
func (d *Drawing) eachArc(ctx context.Context, visit func(i int, a *arc)) error {
	return parallel.For(ctx, d.workers, len(d.arcs), 1+len(d.arcs)/256, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			visit(i, d.arcs[i])
		}
	})
}

// untilDone ranges over items, and stops early once ctx is done.
func untilDone[T any](ctx context.Context, items []T) iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		for i, item := range items {
			if ctx.Err() != nil || !yield(i, item) {
				return
			}
		}
	}
}
