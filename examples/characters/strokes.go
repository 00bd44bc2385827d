package main

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton"
)

const (
	// straight is the cosine of the sharpest angle that a stroke makes at a junction.
	straight = -0.75
	// blot is the size, in radii, of the place where strokes meet.
	blot = 6
)

// An arm is one end of an arc, and the direction in which it leaves its node.
type arm struct {
	arc       int
	direction []float64
	taken     bool
}

// A groups points each member of a group towards its leader, the lowest.
type groups map[int]int

func (g groups) find(member int) (leader int) {
	if next, follows := g[member]; follows {
		g[member] = g.find(next)
		return g[member]
	}
	return member
}

func (g groups) join(a, b int) {
	if a, b = g.find(a), g.find(b); a != b {
		g[max(a, b)] = min(a, b)
	}
}

// strokes pairs off the arms at each blot, straightest first, and returns the
// stroke of each arc, counted from 0. An arc within a blot has -1.
func strokes(g *skeleton.Graph) (strokeOf []int, count int, err error) {
	degrees, blots, inside := g.Degrees(), groups{}, make([]bool, len(g.Arcs))
	for i, arc := range g.Arcs {
		if inside[i] = min(degrees[arc.From], degrees[arc.To]) > 2 && arc.Length < blot*slices.Min(arc.Radius); inside[i] {
			blots.join(arc.From, arc.To)
		}
	}
	arms := make([][]*arm, len(g.Nodes))
	var pairs [][2]*arm
	for i, arc := range g.Arcs {
		if inside[i] {
			continue
		}
		for end, node := range []int{arc.From, arc.To} {
			a, at := &arm{arc: i}, blots.find(node)
			if a.direction, err = heading(g, i, end); err != nil {
				return nil, 0, err
			}
			for _, b := range arms[at] {
				pairs = append(pairs, [2]*arm{a, b})
			}
			arms[at] = append(arms[at], a)
		}
	}
	cosine := func(pair [2]*arm) float64 { return floats.Dot(pair[0].direction, pair[1].direction) }
	slices.SortStableFunc(pairs, func(p, q [2]*arm) int { return cmp.Compare(cosine(p), cosine(q)) })
	joined := groups{}
	for _, pair := range pairs {
		if a, b := pair[0], pair[1]; cosine(pair) < straight && !a.taken && !b.taken {
			a.taken, b.taken = true, true
			joined.join(a.arc, b.arc)
		}
	}
	strokeOf = make([]int, len(g.Arcs))
	for i := range strokeOf {
		switch leader := joined.find(i); {
		case inside[i]:
			strokeOf[i] = -1
		case leader == i:
			strokeOf[i], count = count, count+1
		default:
			strokeOf[i] = strokeOf[leader]
		}
	}
	return strokeOf, count, nil
}

// heading returns the unit direction of an arc just past the blot at one end.
func heading(g *skeleton.Graph, arc, end int) ([]float64, error) {
	var places [2][]float64
	for i := range places {
		t := min(0.7, blot*slices.Max(g.Arcs[arc].Radius)/g.Arcs[arc].Length) * []float64{0.3, 1}[i]
		var err error
		if places[i], err = g.Position(skeleton.Place{Arc: arc, T: []float64{t, 1 - t}[end]}); err != nil {
			return nil, err
		}
	}
	floats.Sub(places[1], places[0])
	floats.Scale(1/floats.Norm(places[1], 2), places[1])
	return places[1], nil
}
