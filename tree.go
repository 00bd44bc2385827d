package skeleton

import (
	"cmp"
	"context"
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
func (g *Graph) Tree(ctx context.Context) (*Graph, error) {
	d, err := g.draft()
	if err != nil {
		return nil, err
	}
	d.Params.Tree, d.Params.Edited = true, g.Params.Edited // WithTree gives the same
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
	if err := d.open(ctx, weakest, gaps); err != nil {
		return nil, err
	}
	return d.finish(), nil
}

// open removes the gap of each of these arcs, which all lie on loops.
func (d *draft) open(ctx context.Context, arcs []int, gaps []gap) error {
	detours := d.detourFinder()
	for _, arc := range arcs {
		if err := ctx.Err(); err != nil {
			return err
		}
		_, around := detours.find(arc, math.Inf(1))
		d.Cuts = append(d.Cuts, Cut{d.ruler(arc).position((gaps[arc].lo + gaps[arc].hi) / 2), d.Arcs[arc].Length + around})
	}
	stubs := make([][2]int, len(d.Arcs)) // what is left at each end, or -1
	for _, arc := range arcs {
		r := d.ruler(arc)
		stubs[arc] = [2]int{d.addStub(r, false, gaps[arc].lo), d.addStub(r, true, gaps[arc].hi)}
		d.goneArc[arc] = true
	}
	nodePlaces := d.nodePlaces(d.goneArc)
	d.movePoints(func(p Place) Place {
		arc, gap := &d.Arcs[p.Arc], gaps[p.Arc]
		end, node, lo, hi := 0, arc.From, 0.0, gap.lo
		if p.T > (gap.lo+gap.hi)/2 {
			end, node, lo, hi = 1, arc.To, gap.hi, 1
		}
		if stub := stubs[p.Arc][end]; stub >= 0 {
			return Place{stub, min(max((p.T-lo)/(hi-lo), 0), 1)}
		}
		return nodePlaces[node]
	})
	return nil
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
		stub.Length = pathLength(r.metric, stub.Path)
	}
	return d.addArc(stub)
}
