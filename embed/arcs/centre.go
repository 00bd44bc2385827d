package arcs

import (
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/kernel"
)

const (
	// A curve is smoothed over about stiffest knots where it is straight within
	// the noise, and over about loosest where it bends.
	stiffest, loosest = 3.0, 0.5
	// It is never smoothed over less than this many widths. Any looser, and a
	// curve in thick data would start to wind through it.
	steadyWidths = 0.7
	// Nor is a small loop smoothed over more than its length divided by this.
	loopSmoothings = 16
	// A bend is real once it exceeds this many standard errors of a knot's position.
	realBend = 0.06
	// How often the stiffness is adapted to the bends found.
	reweightings = 3
	// Points in the zone of a junction, where branches mix, count for this much.
	mixedWeight = 0.15
	// A thin branch inside a thick trunk is the nearest curve for much of the
	// trunk. Its points there are borrowedGirths wider than its level sets were.
	borrowedGirths, borrowedWeight = 1.5, 0.01
)

// centre moves the knots of a to minimise the squared distance of its points
// plus a penalty on bending. The penalty eases at real bends, which keeps
// corners sharp. Junctions stay where they are.
func (a *arc) centre(all []sums) {
	if !a.isRing() {
		a.centreOpen(all)
		return
	}
	// A ring is the middle turn of a coil, whose ends are too far to matter.
	last := len(a.knots) - 1
	joint := &all[0]
	joint.own += all[last].own
	kernel.AddScaled(joint.pull, 1, all[last].pull)
	overlap := min(last, 8*int(stiffest))
	coil := arc{ends: a.ends, knots: slices.Concat(a.knots[last-overlap:last], a.knots[:last], a.knots[:overlap+1])}
	coil.centreOpen(slices.Concat(all[last-overlap:last], all[:last], all[:overlap+1]))
	copy(a.knots, coil.knots[overlap:])
	a.ends[0].moveTo(a.knots[0].at)
}

func (a *arc) centreOpen(all []sums) {
	n, dim := len(a.knots), len(a.knots[0].at)
	moves, bends := make([]float64, n*dim), a.bends()
	row := func(flat []float64, i int) []float64 { return flat[i*dim : (i+1)*dim] }
	trust, steady := a.endEffects()
	most := math.Inf(1)
	if a.isTight() && a.ends[0] == a.ends[1] {
		most = math.Pow(max(loosest, float64(n)/loopSmoothings), 4)
	}
	stiffness := make([]float64, n)
	matrix := make(banded, n)
	for range reweightings {
		for i := 1; i < n-1; i++ {
			squared := 0.0
			for j := i * dim; j < (i+1)*dim; j++ {
				bend := bends[j] + moves[j-dim] - 2*moves[j] + moves[j+dim]
				squared += bend * bend
			}
			stiffness[i] = max(a.knots[i].count, 0.5) * min(most, a.knots[i].stiffness(squared, steady[i]))
		}
		for i, s := range all {
			// A knot with no points stays put.
			matrix[i] = [3]float64{trust[i]*s.own + 1e-3, min(trust[i], trust[min(i+1, n-1)]) * s.next, 0}
			clear(row(moves, i))
			kernel.AddScaled(row(moves, i), trust[i], s.pull)
		}
		for end, node := range a.ends {
			if !node.isTip() {
				matrix[end*(n-1)][0] += 1e18
			}
		}
		for i := 1; i < n-1; i++ {
			second := [3]float64{1, -2, 1}
			for p, cp := range second {
				kernel.AddScaled(row(moves, i-1+p), -stiffness[i]*cp, row(bends, i))
				for q, cq := range second[p:] {
					matrix[i-1+p][q] += stiffness[i] * cp * cq
				}
			}
		}
		matrix.solve(moves, dim)
	}
	a.move(moves)
}

// bends returns a row for each knot: its second difference across the curve.
func (a *arc) bends() []float64 {
	dim := len(a.knots[0].at)
	bends := make([]float64, len(a.knots)*dim)
	for i := 1; i < len(a.knots)-1; i++ {
		before, at, after, bend := a.knots[i-1].at, a.knots[i].at, a.knots[i+1].at, bends[i*dim:(i+1)*dim]
		for j := range bend {
			bend[j] = (before[j] - at[j]) + (after[j] - at[j])
		}
		// Uneven spacing along the curve is no bend.
		u := direction(before, after)
		kernel.AddScaled(bend, -kernel.Dot(u, bend), u)
	}
	return bends
}

// move shifts each knot but a junction by its row of moves, and keeps that memory.
func (a *arc) move(moves []float64) {
	n, dim := len(a.knots), len(a.knots[0].at)
	for i, k := range a.knots {
		// The points were assigned for where the knot is, and say nothing of far away.
		move, share := moves[i*dim:(i+1)*dim], 1.0
		if size, limit := math.Sqrt(kernel.Dot(move, move)), k.radius+k.step()/2; size > limit {
			share = limit / size
		}
		for j, x := range k.at {
			move[j] = x + share*move[j]
		}
	}
	a.setInner(moves)
	for end, node := range a.ends {
		if node.isTip() {
			node.moveTo(moves[end*(n-1)*dim:][:dim])
		}
	}
}

// endEffects returns how much the points at each knot count, and the least
// length in widths over which it is smoothed. Near a junction the nearest curve
// is a biased guess at a point's branch, and a tip left loose turns into a
// corner of a blunt end. Both matter less than the shape of a stubby arc.
func (a *arc) endEffects() (trust, steady []float64) {
	n, length := len(a.knots), a.length()
	trust, steady = slices.Repeat([]float64{1}, n), slices.Repeat([]float64{steadyWidths}, n)
	if a.isRing() || a.isTight() {
		return trust, steady
	}
	for end, node := range a.ends {
		trunk := 0.0 // the girth of the thickest arc here
		for _, b := range node.arms[:min(len(node.arms), 16)] {
			trunk = max(trunk, b.typical().girth)
		}
		for depth := 0; depth < n/2; depth++ {
			i := depth + end*(n-1-2*depth)
			k := &a.knots[i]
			away, zone := distance(k.at, node.at), zoneWidths*k.width
			if own := borrowedGirths*k.girth + k.spacing; away < 1.3*trunk && own < min(trunk, k.width) {
				trust[i] = borrowedWeight
			}
			if away > 2*zone || away > length/4 {
				continue
			}
			if node.isTip() {
				steady[i] = 2 * steadyWidths
			} else if away < zone && length > slenderZones*zone {
				trust[i] = min(trust[i], mixedWeight)
			}
		}
	}
	return trust, steady
}

// stiffness returns the weight of the bending penalty at k for each point, given its
// squared bend. Beyond the noise, the penalty grows with the bend and not its square.
func (k *knot) stiffness(squared, steady float64) float64 {
	count := max(k.count, 0.5)
	noise := realBend * realBend * k.scatter * k.scatter / count
	ease, least := 1.0, loosest
	if squared > 0 {
		ease = math.Sqrt(noise / (noise + squared))
	}
	// A curve that has begun to wind sees only a slice of the data, so its
	// level sets have a say.
	if step := k.step(); step > 0 {
		least = max(least, min(stiffest, steady*max(k.width, girthShare*k.girth)/step))
	}
	return max(stiffest*stiffest*stiffest*stiffest*ease, least*least*least*least)
}
