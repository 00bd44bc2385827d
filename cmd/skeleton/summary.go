package main

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/metric"
)

// summarize prints one line about the input and the result.
func (f *inputFlags) summarize(in *format.Input, result string) {
	if !f.Quiet {
		fmt.Fprintln(os.Stderr, printable(describeInput(in)+" -> "+result))
	}
}

// printable keeps text from a file from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

func describeInput(in *format.Input) string {
	var text string
	var notes []string
	if in.Distances == nil && in.Columns != nil {
		notes = append(notes, "columns "+abridge(in.Columns))
	}
	switch {
	case in.Graph != nil:
		text = count(in.Graph.Len(), "node") + " and " + count(in.Graph.NumEdges(), "edge")
	case in.Distances != nil:
		text = "distances between " + count(in.Distances.Len(), "row")
	case in.Image:
		text, notes = count(in.Points.Len(), "pixel"), nil
	default:
		text = fmt.Sprintf("%s in %d-D", count(in.Points.Len(), "point"), in.Points.Dim())
		if m := in.Points.Metric(); m != metric.Euclidean {
			notes = append(notes, m.String()+" distance")
		}
	}
	if in.Ignored != nil {
		notes = append(notes, "ignored "+abridge(in.Ignored))
	}
	if n := len(in.Skipped); n > 0 && in.Graph != nil {
		notes = append(notes, count(n, "unused node number"))
	} else if n > 0 {
		notes = append(notes, "skipped "+count(n, "row")+" without coordinates")
	}
	if notes != nil {
		text += " (" + strings.Join(notes, "; ") + ")"
	}
	return text
}

func describeSkeleton(g *skeleton.Graph) string {
	components, loops := g.Betti()
	tips, junctions, length := 0, 0, 0.0
	for _, degree := range g.Degrees() {
		if degree == 1 {
			tips++
		} else if degree > 2 {
			junctions++
		}
	}
	for _, arc := range g.Arcs {
		length += arc.Length
	}
	p := g.Params
	distance := func(x float64) string { return withUnit(x, p.Metric) }
	found := []string{
		count(components, "component"), count(loops, "loop"), count(tips, "tip"), count(junctions, "junction"),
		count(len(g.Arcs), "arc"), "length " + distance(length),
	}
	if len(g.Outliers) > 0 {
		found = append(found, count(len(g.Outliers), "outlier"))
	}
	if len(g.Cuts) > 0 {
		found = append(found, count(len(g.Cuts), "loop")+" cut")
	}
	chosen := joinRemarks([]remark{
		{p.Plain, "plain"},
		{true, count(p.Vertices, "sample")},
		{p.K > 0, "k " + strconv.Itoa(p.K)},
		{p.Radius > 0, "radius " + distance(p.Radius)},
		{p.Detail > 0, "detail " + rounded(p.Detail)},
		{p.Detail > 0, "simplify about " + distance(p.Simplify)},
		{p.Detail == 0, "simplify " + distance(p.Simplify)},
		{p.Repair > 0, "repair " + distance(p.Repair)},
		{p.Ridge > 0, "ridges of bandwidth " + distance(p.Ridge)},
		{p.PrincipalArcs, "principal arcs"},
		{p.Smoothing > 0, "smoothing " + strconv.Itoa(p.Smoothing)},
	})
	return strings.Join(found, ", ") + " (" + chosen + ")"
}

// A remark is a part of a summary that is said only if it applies.
type remark struct {
	applies bool
	text    string
}

func joinRemarks(remarks []remark) string {
	var texts []string
	for _, r := range remarks {
		if r.applies {
			texts = append(texts, r.text)
		}
	}
	return strings.Join(texts, ", ")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func withUnit(distance float64, m metric.Metric) string {
	return rounded(distance) + map[metric.Metric]string{metric.GreatCircle: " m", metric.Angular: " rad"}[m]
}

// rounded gives x to about three digits, without an exponent where that is short.
func rounded(x float64) string {
	if size := math.Abs(x); size >= 100 && size < 1e9 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 3, 64)
}

func abridge(names []string) string {
	if len(names) > 8 {
		names = slices.Concat(names[:3], []string{"..."}, names[len(names)-1:])
	}
	return strings.Join(names, ", ")
}
