package arcs

import (
	"cmp"
	"context"
	"slices"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

const (
	// A gap of up to this many widths plus this many spacings is a break in one curve,
	gapWidths, gapSpacings = 4.0, 2.5
	// if both tips point across it with at least this cosine.
	facing = 0.75
)

// closeGaps joins the tips that face each other across a small gap.
func (d *Drawing) closeGaps(ctx context.Context) (changed bool, err error) {
	const partners = 3
	var (
		tips []*node
		flat []float64
	)
	for _, n := range d.nodes {
		if n.isTip() {
			tips, flat = append(tips, n), append(flat, n.at...)
		}
	}
	if len(tips) < 2 {
		return false, nil
	}
	points, err := metric.NewFlat(flat, d.points.Dim())
	if err != nil { // the tips lie too close together to be told apart
		return false, nil
	}
	lists, err := neighbors.Nearest(ctx, points, partners, neighbors.WithWorkers(d.workers))
	if err != nil {
		return false, err
	}
	var gaps []neighbors.Edge
	for e, j := range lists.Index {
		gap := neighbors.Edge{From: e / lists.K, To: int(j), Length: lists.Distance[e]}
		if a, b := tips[gap.From], tips[gap.To]; a.arms[0].faces(b.at) && b.arms[0].faces(a.at) {
			gaps = append(gaps, gap)
		}
	}
	slices.SortStableFunc(gaps, func(a, b neighbors.Edge) int { return cmp.Compare(a.Length, b.Length) })
	for _, gap := range gaps {
		if a, b := tips[gap.From], tips[gap.To]; a.isTip() && b.isTip() {
			d.addArc(a, b, []knot{*a.arms[0].knot(0), *b.arms[0].knot(0)})
			d.splice(a)
			d.splice(b)
			changed = true
		}
	}
	d.sweepUp()
	return changed, nil
}

// faces reports whether the curve of a, continued past its tip, soon reaches p.
func (a arm) faces(p []float64) bool {
	tip := a.knot(0)
	gap := distance(tip.at, p)
	if gap > gapWidths*tip.width+gapSpacings*tip.spacing || 2*gap > a.length() {
		return false
	}
	// Judged from further back, so that a small step aside does not count.
	behind := a.along(tip.zone())
	return offset(p, behind, direction(a.along(2*tip.zone()), tip.at)) >= facing*distance(behind, p)
}
