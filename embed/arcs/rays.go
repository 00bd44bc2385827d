package arcs

import (
	"math"

	"github.com/skeleton/skeleton/internal/kernel"
)

// A ray is the line along which a branch comes in to a junction.
type ray struct {
	through, direction []float64
	weight, width      float64
}

// typical returns a knot of the arm that is clear of its junction.
func (a arm) typical() *knot { return a.knot(min(7, len(a.knots)/2)) }

// ray measures the arm just outside the zone of its junction or, if it bends
// there to reach a junction that is out of place, one zone further on.
func (a arm) ray(zone float64) ray {
	near, far := a.rayFrom(zone, zone), a.rayFrom(2*zone, zone)
	if far.weight > 2*near.weight {
		return far
	}
	return near
}

// rayFrom measures the arm from the given distance on. One that is too short
// for that or bends there counts for less. So does one that widens, as do curves
// that fan out through one body.
func (a arm) rayFrom(start, zone float64) ray {
	const straightBow, evenFlare = 0.06, 0.15 // of the span
	length, typical := a.length(), a.typical()
	if !a.far().isTip() {
		length = max(length/2, length-zone)
	}
	span := zone + min(zone, typical.zone())
	lo, hi := min(start, length/2), min(start+span, length)
	from, to := a.along(lo), a.along(hi)
	share := 0.0
	if span > 0 {
		bow := distance(a.along((lo+hi)/2), between(from, to, 0.5)) / (straightBow * span)
		flare := max(0, a.widthAt(hi)-a.widthAt(lo)) / (evenFlare * span)
		share = min(distance(from, to), max(0, length-start)) / span / (1 + bow*bow + flare*flare)
	}
	return ray{from, direction(from, to), share * share, typical.width}
}

// miss returns the distance from p to the ray's line.
func (r ray) miss(p []float64) float64 {
	along := offset(p, r.through, r.direction)
	return math.Sqrt(max(0, kernel.SquaredDistance(p, r.through)-along*along))
}

// meet returns the point nearest to all the rays, by least squares. Where they
// leave it open, or are too weak to say, it stays near start.
func meet(rays []ray, start []float64) []float64 {
	const leastInertia, enoughWeight, iterations = 0.05, 1.5, 40
	inertia := enoughWeight
	for _, r := range rays {
		inertia = max(leastInertia, inertia-r.weight)
	}
	at, move := shifted(start, 0, start), make([]float64, len(start))
	for range iterations {
		total := inertia
		for j := range move {
			move[j] = inertia * (start[j] - at[j])
		}
		for _, r := range rays {
			along := offset(at, r.through, r.direction)
			for j := range move {
				move[j] += r.weight * (r.through[j] + along*r.direction[j] - at[j])
			}
			total += r.weight
		}
		kernel.AddScaled(at, 1.5/total, move)
	}
	return at
}
