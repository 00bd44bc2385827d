package skeleton

import (
	"cmp"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/unionfind"
)

// Tree returns a copy of g with every loop opened at its weakest place, and the
// openings added to Cuts. The weakest place is on a repaired arc if the loop has
// one, and otherwise where the rows of Phi, outliers aside, lie thinnest.
//
// Only the empty stretch between the rows on either side of a cut is removed,
// along with any stub that would be left within the width of a junction.
// Components stay whole.
func (g *Graph) Tree() (*Graph, error) {
	d, err := g.draft()
	if err != nil {
		return nil, err
	}
	d.Params.Tree = true
	if _, loops := g.Betti(); loops == 0 {
		return d.finish(), nil
	}
	gaps := g.weakestGaps()
	strongest := sortedIndices(len(g.Arcs), func(a, b int) int {
		return cmp.Or(falseFirst(g.Arcs[a].Repaired, g.Arcs[b].Repaired), cmp.Compare(gaps[b].density, gaps[a].density))
	})
	// Each arc left out of the strongest spanning forest is the weakest of a loop.
	forest := unionfind.New(len(g.Nodes))
	weakest := slices.DeleteFunc(strongest, func(arc int) bool { return forest.Union(int32(g.Arcs[arc].From), int32(g.Arcs[arc].To)) })
	slices.Sort(weakest)
	d.open(weakest, gaps)
	return d.finish(), nil
}

// sortedIndices returns 0..n-1 in the order of compare, and rising among equals.
func sortedIndices(n int, compare func(a, b int) int) []int {
	indices := make([]int, n)
	for i := range indices {
		indices[i] = i
	}
	slices.SortFunc(indices, func(a, b int) int { return cmp.Or(compare(a, b), a-b) })
	return indices
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// A gap is a stretch of an arc, from T = lo to hi, with no row inside it.
type gap struct {
	lo, hi  float64
	density float64 // rows per unit of length around it
}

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

// open removes the gap of each of these arcs, which all lie on loops.
func (d *draft) open(arcs []int, gaps []gap) {
	w := newWalker(d.Graph)
	copy(w.closed, d.goneArc)
	for _, arc := range arcs {
		_, around := w.detour(arc, math.Inf(1))
		d.Cuts = append(d.Cuts, Cut{d.ruler(arc).position((gaps[arc].lo + gaps[arc].hi) / 2), d.Arcs[arc].Length + around})
	}
	stubs := make([][2]int, len(d.Arcs)) // what is left at each end, or -1
	for _, arc := range arcs {
		r := d.ruler(arc)
		stubs[arc] = [2]int{d.addStub(r, false, gaps[arc].lo), d.addStub(r, true, gaps[arc].hi)}
		d.goneArc[arc] = true
	}
	leaving := d.darts(d.goneArc)
	d.movePoints(func(p Place) Place {
		arc, gap := &d.Arcs[p.Arc], gaps[p.Arc]
		end, node, lo, hi := 0, arc.From, 0.0, gap.lo
		if p.T > (gap.lo+gap.hi)/2 {
			end, node, lo, hi = 1, arc.To, gap.hi, 1
		}
		if stub := stubs[p.Arc][end]; stub >= 0 {
			return Place{stub, min(max((p.T-lo)/(hi-lo), 0), 1)}
		}
		return placeAt(leaving[node])
	})
}

// addStub adds the part of an arc before t, or after it, with a new tip at t. It
// returns -1 instead if that part lies within the width of the node it hangs on.
func (d *draft) addStub(r ruler, after bool, t float64) int {
	lo, hi, hangsAt := 0.0, t, 0.0
	if after {
		lo, hi, hangsAt = t, 1, 1
	}
	// A self-loop may be all there is, so it keeps its longer part.
	if (hi-lo)*r.Length <= 2*r.radius(hangsAt) && (r.From != r.To || hi-lo < 0.25) || hi == lo {
		return -1
	}
	stub, tip := r.stretch(lo, hi), d.addNode(Node{r.position(t), r.embedded(t)})
	if after {
		stub.From = tip
	} else {
		stub.To = tip
	}
	if d.Params.Coordinates {
		stub.Length = milestones(r.metric, stub.Path)[len(stub.Path)-1]
	}
	return d.addArc(stub)
}
