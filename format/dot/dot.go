package dot

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/internal/result"
)

// pageSize is the longer side of the layout, in points.
const pageSize = 720

// Write writes g as an undirected multigraph whose edges have the measurements
// of their arcs. A node has its "position" in the data, and a "pos" on the page
// that `neato -n` keeps.
func Write(w io.Writer, g *skeleton.Graph, notes frame.Notes) error {
	d, err := result.Draw(w, g, notes)
	if err != nil {
		return err
	}
	left, bottom, side := math.Inf(1), math.Inf(1), math.SmallestNonzeroFloat64
	for _, v := range d.Vertices {
		left, bottom = min(left, v[0]), min(bottom, v[1])
	}
	for _, v := range d.Vertices {
		side = max(side, v[0]-left, v[1]-bottom)
	}
	text := []byte("graph skeleton {\n\tnode [shape=point];\n")
	names := result.NodeNames(g, notes)
	for id, node := range g.Nodes {
		v := d.Vertices[id]
		text = fmt.Appendf(text, "\t%d [position=\"%s\", pos=\"%.2f,%.2f\"",
			id, raw.AppendNumbers(nil, ',', node.Position...), (v[0]-left)/side*pageSize, (v[1]-bottom)/side*pageSize)
		if names != nil {
			text = fmt.Appendf(text, `, xlabel="%s"`, escape(names[id]))
		}
		text = append(text, "];\n"...)
	}
	attributes := result.Attributes(g, notes)
	for id, arc := range g.Arcs {
		text = fmt.Appendf(text, "\t%d -- %d [arc=%d", arc.From, arc.To, id)
		for _, a := range attributes {
			text = fmt.Appendf(text, `, %s="%s"`, a.Name, escape(fmt.Sprint(a.Of(id))))
		}
		text = append(text, "];\n"...)
	}
	_, err = w.Write(append(text, "}\n"...))
	return err
}

// escape keeps text literal inside quotes, where Graphviz expands backslash
// sequences and HTML entities.
func escape(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b.WriteByte('\\')
			b.WriteRune(r)
		case r == '&':
			b.WriteString("&amp;")
		case r == '\n':
			b.WriteString(`\n`)
		case r < ' ':
			b.WriteByte(' ')
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
