package skeleton

import "math"

// A gap is a stretch of an arc, from T = lo to hi, with no row inside it.
type gap struct {
	lo, hi  float64
	density float64 // rows per unit of length around it
}

// weakestGaps returns, for each arc, the place to open it.
func (g *Graph) weakestGaps() []gap {
	gaps, empty := make([]gap, len(g.Arcs)), true
	for arc, stops := range g.inlierStops() {
		ts := make([]float64, len(stops)+2)
		for i, s := range stops {
			ts[i+1] = s.t
		}
		ts[len(ts)-1] = 1
		gaps[arc] = weakestGap(ts, g.Arcs[arc].Length, 2*g.ruler(arc).meanRadius())
		empty = empty && len(stops) == 0
	}
	for arc := range gaps {
		// With no rows to go by, or too few to trace a circle, remove nothing.
		if gap := &gaps[arc]; empty || g.Arcs[arc].From == g.Arcs[arc].To && gap.hi-gap.lo > 0.5 {
			gap.lo = (gap.lo + gap.hi) / 2
			gap.hi = gap.lo
		}
	}
	return gaps
}

// windowGaps is the least number of gaps between rows over which a density is
// taken. With fewer, a chance gap in a dense arc looks weaker than a sparse arc.
const windowGaps = 8

// weakestGap returns the widest gap in the thinnest window of ts, the rising
// places of an arc's rows and ends. A window is at least as long as the arc is
// wide, so that rows side by side, as pixels are, all count.
func weakestGap(ts []float64, length, width float64) gap {
	first, last, thinnest := 0, len(ts)-1, float64(len(ts)-1)
	for i, j := 0, 0; ; i++ {
		j = max(j, i+windowGaps)
		for j < len(ts) && (ts[j]-ts[i])*length <= width {
			j++
		}
		if j >= len(ts) {
			break
		}
		if density := float64(j-i) / (ts[j] - ts[i]); density < thinnest {
			first, last, thinnest = i, j, density
		}
	}
	widest := gap{density: math.Inf(1)}
	if length > 0 {
		widest.density = thinnest / length
	}
	for i := first; i < last; i++ {
		if ts[i+1]-ts[i] > widest.hi-widest.lo {
			widest.lo, widest.hi = ts[i], ts[i+1]
		}
	}
	return widest
}
