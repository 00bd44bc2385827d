package skeleton

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/gf2"
	"github.com/skeleton/skeleton/metric"
)

// KeepLoops returns a copy of g with only the n most significant of its
// [Graph.Loops], the longer among equals.
//
// Each other loop collapses: it loses the arc with the fewest rows, if possible
// one that no kept loop uses. Those rows move across to the loop's other side or,
// if that is far longer, to the arc's nearer end. A self-loop has no other side,
// so it is opened as by [Graph.Tree] and listed in Cuts.
func (g *Graph) KeepLoops(ctx context.Context, n int) (*Graph, error) {
	if n < 0 {
		return nil, fmt.Errorf("%w: the number of loops to keep is %d; give 0 or more", metric.ErrOption, n)
	}
	d, err := g.draft()
	if err != nil {
		return nil, err
	}
	if _, loops := g.Betti(); loops <= n {
		return d.finish(), nil
	}
	loops, err := g.Loops(ctx)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(loops, func(a, b Loop) int {
		return cmp.Or(cmp.Compare(b.Significance, a.Significance), cmp.Compare(b.Length, a.Length))
	})
	var sides, circles []int
	for _, arc := range g.arcsToBreak(loops[:n], loops[n:]) {
		if g.Arcs[arc].From == g.Arcs[arc].To {
			circles = append(circles, arc)
		} else {
			sides = append(sides, arc)
		}
	}
	if err := d.collapse(ctx, sides); err != nil {
		return nil, err
	}
	if len(circles) > 0 {
		if err := d.open(ctx, circles, g.weakestGaps()); err != nil {
			return nil, err
		}
	}
	return d.finish(), nil
}

// arcsToBreak returns one arc per dropped loop, such that no sum of those loops
// avoids them all. Without them, then, the components are still whole.
func (g *Graph) arcsToBreak(kept, dropped []Loop) (arcs []int) {
	inKept, inDropped := make([]bool, len(g.Arcs)), make([][]int32, len(g.Arcs))
	for _, loop := range kept {
		for _, arc := range loop.Arcs {
			inKept[arc] = true
		}
	}
	for i, loop := range dropped {
		for _, arc := range loop.Arcs {
			inDropped[arc] = append(inDropped[arc], int32(i))
		}
	}
	broken, counts := gf2.NewQuotient(len(dropped), inDropped), g.pointCounts()
	for _, arc := range sortedIndices(len(g.Arcs), func(a, b int) int {
		return cmp.Or(falseFirst(inKept[a], inKept[b]), falseFirst(g.Arcs[b].Repaired, g.Arcs[a].Repaired), counts[a]-counts[b])
	}) {
		if broken.Add(arc) {
			arcs = append(arcs, arc)
		}
	}
	return arcs
}

// alongside is how many times longer than an arc its detour may be and still
// count as running beside it. Three sides of a square do.
const alongside = 3.5

// collapse removes arcs, and spreads the rows of each along its detour.
func (d *draft) collapse(ctx context.Context, arcs []int) error {
	for _, arc := range arcs {
		d.goneArc[arc] = true
	}
	detours := d.detourFinder()
	stops := d.stops(func(row int) bool { return d.goneArc[d.Phi[row].Arc] })
	for _, arc := range arcs {
		if err := ctx.Err(); err != nil {
			return err
		}
		if len(stops[arc]) == 0 {
			continue
		}
		darts, length := detours.find(arc, alongside*d.Arcs[arc].Length)
		if darts == nil {
			continue
		}
		before := 0.0 // the length of the darts passed
		for _, s := range stops[arc] {
			along := s.t * length
			for len(darts) > 1 && before+d.Arcs[darts[0].arc()].Length < along {
				before, darts = before+d.Arcs[darts[0].arc()].Length, darts[1:]
			}
			link, t := darts[0], 0.0
			if span := d.Arcs[link.arc()].Length; span > 0 {
				t = min((along-before)/span, 1)
			}
			if link.backward() {
				t = 1 - t
			}
			d.Phi[s.row] = Place{link.arc(), t}
		}
	}
	nodePlaces := d.nodePlaces(d.goneArc)
	d.movePoints(func(p Place) Place { return nodePlaces[d.tail(forwards(p.Arc)+dart(math.Round(p.T)))] })
	return nil
}
