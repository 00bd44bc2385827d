package result

import (
	"math"
	"slices"
	"strconv"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/raw"
)

// An Attribute is a measurement that every arc has.
type Attribute struct {
	Name   string
	Type   string // as GraphML calls it
	Append func(dst []byte, arc int) []byte
}

// Attributes returns what the writers record about each arc of a graph that
// has passed [Check]. Labels go through appendText.
func Attributes(g *skeleton.Graph, notes frame.Notes, appendText func(dst []byte, text string) []byte) []Attribute {
	measures, _ := g.Measure() // Its only error is that of Check.
	number := func(name string, of func(arc int) float64) Attribute {
		return Attribute{name, "double", func(dst []byte, arc int) []byte { return raw.AppendNumber(dst, of(arc)) }}
	}
	attributes := []Attribute{
		number("length", func(arc int) float64 { return measures[arc].Length }),
		number("end_to_end", func(arc int) float64 { return measures[arc].EndToEnd }),
		number("radius", func(arc int) float64 { return measures[arc].MeanRadius }),
		{"points", "int", func(dst []byte, arc int) []byte { return strconv.AppendInt(dst, int64(measures[arc].Points), 10) }},
		number("significance", func(arc int) float64 { return g.Arcs[arc].Significance }),
		{"repaired", "boolean", func(dst []byte, arc int) []byte { return strconv.AppendBool(dst, g.Arcs[arc].Repaired) }},
	}
	if len(notes.Trust) > 0 {
		attributes = append(attributes, number("trust", func(arc int) float64 { return notes.Trust[arc] }))
	}
	if len(notes.Labels) > 0 {
		labels := commonestLabels(g, notes.Labels)
		attributes = append(attributes, Attribute{"label", "string", func(dst []byte, arc int) []byte { return appendText(dst, labels[arc]) }})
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
