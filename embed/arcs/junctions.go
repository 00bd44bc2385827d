package arcs

import (
	"context"
	"math"
	"slices"
)

// Within this many widths or spacings of a junction, the points of its branches mix.
const zoneWidths, zoneSpacings = 1.5, 0.8

// An arc over this many zones long is slender: most of it is clear of its junctions.
const slenderZones = 4

func (k *knot) zone() float64 { return max(zoneWidths*k.width, zoneSpacings*k.spacing) }

// zone is set by the widest branch, but not by the most thinly sampled.
func (n *node) zone() float64 {
	limit := math.Inf(1)
	for _, a := range n.arms {
		limit = min(limit, 2*a.knot(0).spacing)
	}
	zone := 0.0
	for _, a := range n.arms {
		k := a.knot(0)
		zone = max(zone, k.zone()*min(1, ratio(limit, k.spacing)))
	}
	return zone
}

// middles returns the centroid of the points around each junction.
func (d *Drawing) middles(ctx context.Context, s *survey) map[*node][]float64 {
	middles, weights := map[*node][]float64{}, map[*node]float64{}
	for i, a := range untilDone(ctx, d.arcs) {
		for end, n := range a.ends {
			if len(n.arms) < 3 {
				continue
			}
			if middles[n] == nil {
				middles[n] = n.at
			}
			reach := (len(a.knots) + 1) / 2
			if a.isTight() {
				reach = 1 + len(a.knots)/8
			}
			for depth := range reach {
				j := depth + end*(len(a.knots)-1-2*depth)
				k, sum := &a.knots[j], &s.sums[i][j]
				if depth > 0 && distance(k.at, n.at) > max(k.width, girthShare*zoneWidths*k.girth) {
					break
				}
				if sum.weight > 0 {
					weights[n] += sum.weight
					middles[n] = between(middles[n], shifted(k.at, 1/sum.weight, sum.pull), sum.weight/weights[n])
				}
			}
		}
	}
	return middles
}

// placeJunction moves a junction to where its branches point. Level sets part
// only once the branches are clear of each other, which is later. Where they are
// too short to point anywhere, it goes to the middle of its points.
func (n *node) placeJunction(middle []float64, doubt float64) {
	if len(n.arms) < 3 {
		return
	}
	const tension, stray = 0.3, 0.35
	zone := n.zone()
	rays := make([]ray, len(n.arms))
	// Tension draws a junction in between arms that leave it side by side.
	start := middle
	for i, a := range n.arms {
		rays[i] = a.ray(zone)
		if !a.isTight() {
			start = shifted(start, tension*a.knot(0).width, direction(n.at, a.along(zone)))
		}
	}
	at := atFork(meet(rays, start), rays)
	// It stays among its points, more strictly as the curves settle.
	if away, limit := distance(at, middle), stray*doubt*doubt*zone; away > limit {
		at = between(middle, at, limit/away)
	}
	// Nor did the level sets part much later than the branches do.
	if away := distance(at, n.origin); away > n.leash {
		at = between(n.origin, at, n.leash/away)
	}
	n.reroute(at, zone)
}

// tether lets n stray from where it is by a few girths of its second thinnest arm.
func (n *node) tether() {
	const girths, spacings = 2.8, 2.0
	var leashes []float64
	for _, a := range n.arms {
		leashes = append(leashes, girths*a.typical().girth+spacings*a.knot(0).spacing)
	}
	slices.Sort(leashes)
	n.origin, n.leash = n.at, leashes[1]
}

// atFork moves p, where the rays meet, up to where the branches begin to part.
// The lines of two thick branches at a shallow angle meet far down the trunk.
func atFork(p []float64, rays []ray) []float64 {
	const sinShallow = 0.42 // of half the angle, 25°
	if len(rays) != 3 {
		return p
	}
	for i := range rays {
		j := (i + 1) % 3
		a, b := rays[i], rays[j]
		if sin := distance(a.direction, b.direction) / 2; 0 < sin && sin < sinShallow {
			middle, forward := between(a.through, b.through, 0.5), between(a.direction, b.direction, 0.5)
			width := min(a.width, b.width)
			// From middle back to where the branches touch, and as far again as at 25°.
			back := max(0, (distance(a.through, b.through)/2-width)/sin+width/sinShallow)
			return shifted(p, max(0, offset(middle, p, forward)-back), forward)
		}
	}
	return p
}

// reroute moves n, and runs its curves straight from there to the edge of its zone.
func (n *node) reroute(at []float64, zone float64) {
	moved := distance(at, n.at)
	for _, a := range n.arms {
		most := (len(a.knots) + 1) / 3
		if a.isTight() {
			most = 0
		}
		skip, along := 1, 0.0
		for i := 1; i < most && along < moved+zone; i++ {
			along += distance(a.knot(i-1).at, a.knot(i).at)
			if along < zone/2 || distance(at, a.knot(i).at) < zone/2 || distance(at, a.knot(i+1).at) < distance(at, a.knot(i).at) {
				skip = i + 1
			}
		}
		a.replace(skip, *a.knot(0))
	}
	n.moveTo(at)
}
