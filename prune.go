package skeleton

import (
	"fmt"

	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/metric"
)

// Prune returns a copy of g without the branches that are shorter than
// minLength, from tip to junction. Their rows move to the junction.
//
// The shortest goes first and its junction is joined up, so of two twigs that
// fork from the end of a branch, the longer lives on as its end. Loops stay, and
// so does a component that is a single arc.
func (g *Graph) Prune(minLength float64) (*Graph, error) {
	if !(minLength >= 0) {
		return nil, fmt.Errorf("%w: the length to prune by is %v; give 0 or more", metric.ErrOption, minLength)
	}
	d, err := g.draft()
	if err != nil {
		return nil, err
	}
	// exits is the XOR of the darts that still leave a node. At a tip that is
	// its only dart, and at degree 2 one dart gives the other.
	degrees, exits := g.Degrees(), make([]dart, len(g.Nodes))
	for link := range forwards(len(g.Arcs)) {
		exits[g.tail(link)] ^= link
	}
	var (
		queue    heap.Min                       // tips, by the length of their branch so far
		branches = make([][]dart, len(g.Nodes)) // of each tip
		pruned   []dart                         // each points to where its rows go
	)
	for tip, degree := range degrees {
		if degree == 1 {
			branches[tip] = []dart{exits[tip]}
			queue.Push(g.Arcs[exits[tip].arc()].Length, int32(tip))
		}
	}
	for queue.Len() > 0 {
		length, tip := queue.Pop()
		if length >= minLength {
			break
		}
		last := branches[tip][len(branches[tip])-1]
		switch node := g.head(last); {
		case degrees[node] == 2:
			next := exits[node] ^ last.reversed()
			branches[tip] = append(branches[tip], next)
			queue.Push(length+g.Arcs[next.arc()].Length, tip)
		case degrees[node] > 2:
			degrees[node]--
			exits[node] ^= last.reversed()
			pruned = append(pruned, branches[tip]...)
		}
	}
	d.removeBranches(pruned)
	return d.finish(), nil
}

// removeBranches removes darts and their tails, and moves their rows on towards
// their heads. A dart comes before any that leaves its head.
func (d *draft) removeBranches(darts []dart) {
	for _, link := range darts {
		d.goneArc[link.arc()], d.goneNode[d.tail(link)] = true, true
	}
	nodePlaces, arcPlaces := d.nodePlaces(d.goneArc), make([]Place, len(d.Arcs))
	for i := len(darts) - 1; i >= 0; i-- {
		place := nodePlaces[d.head(darts[i])]
		nodePlaces[d.tail(darts[i])], arcPlaces[darts[i].arc()] = place, place
	}
	d.movePoints(func(p Place) Place { return arcPlaces[p.Arc] })
}

// DropComponents returns a copy of g without the components for which drop
// reports true. Their rows get arc -1. At least one component must stay.
func (g *Graph) DropComponents(drop func(Component) bool) (*Graph, error) {
	if drop == nil {
		return nil, fmt.Errorf("%w: the function that picks components to drop is nil", metric.ErrOption)
	}
	d, err := g.draft()
	if err != nil {
		return nil, err
	}
	labels, count := g.nodeComponents()
	dropped := make([]bool, count)
	for i, c := range g.Components() {
		dropped[i] = drop(c)
	}
	for node, label := range labels {
		d.goneNode[node] = dropped[label]
	}
	for i, arc := range g.Arcs {
		d.goneArc[i] = d.goneNode[arc.From]
	}
	if out := d.finish(); len(out.Nodes) > 0 {
		return out, nil
	}
	return nil, fmt.Errorf("%w: every component would be dropped; keep at least one", metric.ErrOption)
}
