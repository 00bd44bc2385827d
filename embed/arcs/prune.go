package arcs

import (
	"cmp"
	"context"
	"math"
	"slices"
)

const (
	// A branch must clear the curves around it by their width and a little,
	// plus this many of its own widths and spacings. The corner of a square
	// stroke does not, and nor does the noise on a tube.
	parentWidths, ownWidths, branchSpacings = 1.15, 0.8, 1.2
	// Or it must be thick, and run clear of all other points for this far.
	limbWidths, limbSpacings = 1.5, 2.0
	// A branch of fewer points than this could be one stray.
	fewestPoints = 6
)

// Pruning says which branches to remove. The zero value removes none.
type Pruning struct {
	// Detail divides the local size under which a branch is noise, and 1 is the
	// default. With 0, no branch is judged that way.
	Detail float64
	// Length is the least length of a branch, and Span the least height that it spans.
	Length, Span float64
	// Mend also lets Fit join tips that face each other across a small gap, and
	// open loops that close only by a touch.
	Mend bool
}

// prune removes weak branches, weakest first, and merges the junctions that are
// one crossing. It reports whether anything changed.
func (d *Drawing) prune(ctx context.Context, p Pruning) (changed bool) {
	type twig struct {
		tip      *node
		strength float64
	}
	strength := func(tip *node) float64 {
		if tip.gone || !tip.isTip() || tip.arms[0].far().isTip() || tip.arms[0].far().isHub() {
			return math.Inf(1)
		}
		a, s := tip.arms[0].arc, math.Inf(1)
		if p.Detail > 0 {
			s = p.Detail * d.significance(a)
		}
		if p.Length > 0 {
			s = min(s, d.length(a)/p.Length)
		}
		if p.Span > 0 {
			s = min(s, a.span()/p.Span)
		}
		return s
	}
	if d.fitted && p.Detail > 0 && !d.sample.Lattice {
		changed = d.cutFalseLoops(ctx, p.Detail)
	} else if !d.fitted && p.Detail > 0 {
		changed = d.dropCurls(ctx, p.Detail)
	}
	var weak []twig
	for _, n := range untilDone(ctx, d.nodes) {
		if s := strength(n); s < 1 {
			weak = append(weak, twig{n, s})
		}
	}
	slices.SortStableFunc(weak, func(a, b twig) int { return cmp.Compare(a.strength, b.strength) })
	for _, t := range untilDone(ctx, weak) {
		// Losing a sibling may have made it the end of a long arc.
		if strength(t.tip) < 1 {
			a := t.tip.arms[0]
			junction := a.far()
			arm{a.arc, 1 - a.end}.contract()
			d.splice(junction)
			changed = true
		}
	}
	d.sweepUp()
	changed = d.mergeCrossings(ctx, p) || changed
	d.sweepUp()
	return changed
}

// significance returns how far a stands out from the curves around it, over the
// least that is not noise.
func (d *Drawing) significance(a *arc) float64 {
	if !d.fitted {
		return d.lengthSignificance(a)
	}
	const rivals = 64 // bounds the work at a hub
	var others []*arc
	add := func(n *node) {
		for _, b := range n.arms {
			if b.arc != a && len(others) < rivals && !slices.Contains(others, b.arc) {
				others = append(others, b.arc)
			}
		}
	}
	add(a.ends[0])
	add(a.ends[1])
	for _, b := range others {
		add(b.ends[0])
		add(b.ends[1])
	}
	if len(others) == 0 {
		return d.lengthSignificance(a)
	}
	const probes = 4
	best := 0.0
	for probe := range probes + 1 {
		k := &a.knots[probe*(len(a.knots)-1)/probes]
		least := math.Inf(1)
		for _, b := range others {
			for i := range b.knots {
				o := &b.knots[i]
				least = min(least, ratio(distance(k.at, o.at), parentWidths*o.bodyWidth()+ownWidths*k.width+branchSpacings*max(o.spacing, k.spacing)))
			}
		}
		best = max(best, least)
	}
	if a.ends[0].isTip() || a.ends[1].isTip() {
		k := &a.knots[len(a.knots)/2]
		if a.clear > 0 {
			best = max(best, ratio(a.clear, limbWidths*k.width+limbSpacings*a.mostSpacing()))
		}
		best *= min(1, a.points()/fewestPoints)
	}
	return best
}

// threshold returns the least size of a branch from the middle of a.
func (d *Drawing) threshold(a *arc) float64 {
	k := &a.knots[len(a.knots)/2]
	if d.fitted {
		return (parentWidths+ownWidths)*k.width + branchSpacings*k.spacing
	}
	return stubWidths*k.width + stubSpacings*k.spacing
}

// ratio returns size/noise, capped so that it stays finite.
func ratio(size, noise float64) float64 {
	const most = 1e6
	if size >= most*noise {
		return most
	}
	return size / noise
}
