package arcs

import (
	"iter"
	"slices"
)

const (
	// A body this many spacings wide holds together by its short edges alone:
	// those of up to shortSpacings.
	bodySpacings, shortSpacings = 3.0, 0.75
	// Level sets can be askew, so only this share of their girth is certain.
	girthShare = 0.8
)

// adjacent yields the neighbours of v that are surely in the same body.
func (d *Drawing) adjacent(v int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		lengths := d.sample.Graph.Lengths(int(v))
		for e, u := range d.sample.Graph.Neighbors(int(v)) {
			if (d.sample.Lattice || lengths[e] <= shortSpacings*d.sample.Spacing[u]) && !yield(u) {
				return
			}
		}
	}
}

// measureLimb sets how far a thick branch runs clear of the points of other
// arcs. That tells a leg from a stub, however close the other leg is.
func (d *Drawing) measureLimb(a *arc, s *survey, feet []foot) {
	const mostKnots = 40 // a longer branch is beyond doubt
	a.clear = 0
	limb := arm{a, slices.IndexFunc(a.ends[:], (*node).isTip)}
	if limb.end < 0 || len(a.knots) > mostKnots || !limb.knot(1).isBody() {
		return
	}
	if limb.near().parted {
		a.clear = a.length() - limb.far().zone()/2
		return
	}
	free := float64(len(a.knots) - 1) // in knots from the tip
	for _, f := range feet {
		depth := float64(f.knot) + f.t
		if limb.end == 1 {
			depth = float64(len(a.knots)-1) - depth
		}
		if depth < free {
			for u := range d.adjacent(f.point) {
				if s.all[u].arc != f.arc {
					free = depth
				}
			}
		}
	}
	a.clear = a.length() * free / float64(len(a.knots)-1)
}

// bodyWidth is the width of the body that k is in, though other curves may
// have taken some of its points.
func (k *knot) bodyWidth() float64 {
	if k.girth > bodySpacings*k.spacing {
		return max(k.width, girthShare*k.girth)
	}
	return k.width
}

func (k knot) isBody() bool { return k.width > bodySpacings*k.spacing }
