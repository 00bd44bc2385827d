package arcs

import (
	"context"
	"slices"
)

// A stub left where two fronts meet is up to this many widths plus this many
// spacings long.
const stubWidths, stubSpacings = 2.0, 1.5

// Where level sets fork, the height of a branch is already what it stands clear
// by, and needs only this share of the widths.
const offshootShare = 0.5

// isOffshoot reports whether a is a branch that leaves its junction the same way,
// up or down, as another arc.
func (a *arc) isOffshoot() bool {
	end := slices.IndexFunc(a.ends[:], (*node).isTip)
	if end < 0 || a.ends[1-end].isHub() {
		return false
	}
	rises := func(b arm) bool { return b.knot(len(b.knots)/2).height > b.knot(0).height }
	own := arm{a, 1 - end}
	return slices.ContainsFunc(own.near().arms, func(b arm) bool { return b != own && rises(b) == rises(own) })
}

// Tidy prunes stubs and merges close junctions by lengths and widths alone.
func (d *Drawing) Tidy(ctx context.Context, p Pruning) error {
	for round := 0; round < mostRounds && !d.isEmpty() && d.prune(ctx, p); round++ {
	}
	return ctx.Err()
}

// dropCurls removes the loops at a junction that are no longer than a stub and back.
func (d *Drawing) dropCurls(ctx context.Context, detail float64) (changed bool) {
	for _, a := range untilDone(ctx, d.arcs) {
		if n := a.ends[0]; !a.gone && n == a.ends[1] && !a.isRing() && !n.isHub() && detail*d.lengthSignificance(a) < 2 {
			a.remove()
			for _, k := range a.knots {
				n.members = append(n.members, k.members...)
			}
			d.splice(n)
			changed = true
		}
	}
	return changed
}

// lengthSignificance returns the length of a over that of a stub on the curves around it.
func (d *Drawing) lengthSignificance(a *arc) float64 {
	const rivals = 16 // bounds the work at a hub
	middle := &a.knots[len(a.knots)/2]
	own := max(middle.width, middle.radius)
	width := own
	for _, n := range a.ends {
		for _, b := range n.arms[:min(len(n.arms), rivals)] {
			width = max(width, b.knot(min(4, len(b.knots)/2)).width)
		}
	}
	if width = (own + width) / 2; !d.fitted && a.isOffshoot() {
		width *= offshootShare
	}
	return ratio(d.length(a), stubWidths*width+stubSpacings*middle.spacing)
}
