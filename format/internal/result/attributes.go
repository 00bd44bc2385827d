package result

import (
	"math"
	"slices"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
)

// An Attribute is a measurement that every arc has. Its values are all of one
// of the types int, float64, bool and string.
type Attribute struct {
	Name string
	Type string // as GraphML calls it
	Of   func(arc int) any
}

// Attributes returns what the writers record about each arc of a graph that
// has passed [Check].
func Attributes(g *skeleton.Graph, notes frame.Notes) []Attribute {
	measures, _ := g.Measure() // Its only error is that of Check.
	attributes := []Attribute{
		{"length", "double", func(arc int) any { return measures[arc].Length }},
		{"end_to_end", "double", func(arc int) any { return measures[arc].EndToEnd }},
		{"radius", "double", func(arc int) any { return measures[arc].MeanRadius }},
		{"points", "int", func(arc int) any { return measures[arc].Points }},
		{"significance", "double", func(arc int) any { return g.Arcs[arc].Significance }},
		{"repaired", "boolean", func(arc int) any { return g.Arcs[arc].Repaired }},
	}
	if len(notes.Trust) > 0 {
		attributes = append(attributes, Attribute{"trust", "double", func(arc int) any { return notes.Trust[arc] }})
	}
	if len(notes.Labels) > 0 {
		labels := commonestLabels(g, notes.Labels)
		attributes = append(attributes, Attribute{"label", "string", func(arc int) any { return labels[arc] }})
	}
	return attributes
}

// commonestLabels breaks a tie in favour of the label that got there first.
func commonestLabels(g *skeleton.Graph, labels []string) []string {
	type vote struct {
		arc   int
		label string
	}
	votes := map[vote]int{}
	best, most := make([]string, len(g.Arcs)), make([]int, len(g.Arcs))
	for row, place := range g.Phi {
		if v := (vote{place.Arc, labels[row]}); v.arc >= 0 && v.label != "" {
			if votes[v]++; votes[v] > most[v.arc] {
				best[v.arc], most[v.arc] = v.label, votes[v]
			}
		}
	}
	return best
}

// NodeNames gives each node the name of the nearest row on its arcs, or "" if
// they have none. It returns nil if the notes have no names.
func NodeNames(g *skeleton.Graph, notes frame.Notes) []string {
	if len(notes.Names) == 0 {
		return nil
	}
	names, nearest := make([]string, len(g.Nodes)), slices.Repeat([]float64{math.Inf(1)}, len(g.Nodes))
	offer := func(node, row int, distance float64) {
		if distance < nearest[node] {
			names[node], nearest[node] = notes.Names[row], distance
		}
	}
	for row, place := range g.Phi {
		if place.Arc >= 0 {
			arc := &g.Arcs[place.Arc]
			offer(arc.From, row, place.T*arc.Length)
			offer(arc.To, row, (1-place.T)*arc.Length)
		}
	}
	return names
}
