package arcs

import (
	"cmp"
	"context"
	"slices"
)

const (
	// Two junctions are one crossing if all their other branches pass within
	// this share of their zone of one point.
	crossingMiss = 0.4
	// The links merged into one junction add up to at most this many zones. Two
	// strokes that cross at 30 degrees overlap for about that far.
	crossingZones = 5.0
)

// mergeCrossings makes one node of the junctions that are one crossing, closest first.
func (d *Drawing) mergeCrossings(ctx context.Context, p Pruning) (changed bool) {
	type link struct {
		*arc
		length float64
	}
	var links []link
	inner := func(a *arc) bool {
		return !a.gone && a.ends[0] != a.ends[1] && len(a.ends[0].arms) > 2 && len(a.ends[1].arms) > 2 && !a.ends[0].isHub() && !a.ends[1].isHub()
	}
	for _, a := range untilDone(ctx, d.arcs) {
		if inner(a) {
			links = append(links, link{a, d.length(a)})
		}
	}
	slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(a.length, b.length) })
	merged := map[*node]bool{}
	for _, l := range untilDone(ctx, links) {
		from, to := l.ends[0], l.ends[1]
		if !inner(l.arc) || merged[from] || merged[to] {
			continue
		}
		// One merger must not justify the next without end.
		zone, absorbed := max(from.zone(), to.zone()), from.absorbed+to.absorbed+l.length
		limit := p.Length
		if p.Detail > 0 {
			limit = crossingZones * max(zone, l.knots[0].radius) / p.Detail
		}
		// Merging the ends of one side of a small loop would crush it.
		if absorbed > limit || d.fitted && l.shortCycle() != nil {
			continue
		}
		if at, ok := d.crossing(l.arc, l.length); ok {
			from.absorbed = absorbed
			if d.fitted {
				from.reroute(at, zone)
				to.reroute(at, zone)
			}
			arm{l.arc, 0}.contract()
			from.moveTo(at)
			from.origin = at
			merged[from], changed = true, true
		}
	}
	return changed
}

// crossing returns the one place where the junctions at the ends of a belong, if any.
func (d *Drawing) crossing(a *arc, length float64) (at []float64, ok bool) {
	middle := between(a.ends[0].at, a.ends[1].at, 0.5)
	if !d.fitted {
		return middle, d.lengthSignificance(a) < 1
	}
	zone := min(a.ends[0].zone(), a.ends[1].zone())
	// Noise in many dimensions hides a short link, however narrow it is in each.
	zone = max(zone, min(a.knots[0].radius, a.knots[len(a.knots)-1].radius))
	if length < 0.7*zone {
		return middle, true
	}
	near := length < 1.5*zone
	// The more branches meet, the further out they part.
	zone *= min(2, float64(len(a.ends[0].arms)+len(a.ends[1].arms)-2)/4)
	var rays []ray
	for _, n := range a.ends {
		for _, b := range n.arms {
			if b.arc != a {
				rays = append(rays, b.ray(zone))
			}
		}
	}
	at = meet(rays, middle)
	pointing, missing := 0.0, false
	for _, r := range rays {
		pointing, missing = pointing+r.weight, missing || r.weight > 0.1 && r.miss(at) > crossingMiss*zone
	}
	// Stubby branches say nothing about where they meet.
	if pointing < float64(len(rays))/2 {
		return nil, false
	}
	return at, distance(at, middle) < (length+zone)/2 && (near || !missing)
}
