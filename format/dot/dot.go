package dot

import (
	"context"
	"fmt"
	"io"
	"math"
	"unicode/utf8"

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
func Write(ctx context.Context, w io.Writer, g *skeleton.Graph, notes frame.Notes) error {
	d, err := result.Draw(ctx, g, notes)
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
	onPage := func(offset float64) float64 { return math.Round(offset/side*pageSize*100) / 100 }
	out := raw.NewOutput(ctx, w, notes.Workers)
	out.Printf("graph skeleton {\n\tnode [shape=point];\n")
	names := result.NodeNames(g, notes)
	out.Rows(len(g.Nodes), 3+len(g.Nodes[0].Position), func(dst []byte, node int) []byte {
		v := d.Vertices[node]
		dst = raw.AppendNumbers(fmt.Appendf(dst, "\t%d [position=\"", node), ',', g.Nodes[node].Position...)
		dst = raw.AppendNumbers(append(dst, `", pos="`...), ',', onPage(v[0]-left), onPage(v[1]-bottom))
		if names != nil {
			dst = appendText(append(dst, `", xlabel="`...), names[node])
		}
		return append(dst, "\"];\n"...)
	})
	attributes := result.Attributes(g, notes, appendText)
	out.Rows(len(g.Arcs), len(attributes), func(dst []byte, arc int) []byte {
		dst = fmt.Appendf(dst, "\t%d -- %d [arc=%d", g.Arcs[arc].From, g.Arcs[arc].To, arc)
		for _, a := range attributes {
			dst = append(a.Append(raw.AppendStrings(dst, ", ", a.Name, `="`), arc), '"')
		}
		return append(dst, "];\n"...)
	})
	out.Printf("}\n")
	return out.Err()
}

// appendText keeps text literal inside quotes, where Graphviz expands backslash
// sequences and HTML entities.
func appendText(dst []byte, text string) []byte {
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			dst = append(dst, '\\', byte(r))
		case r == '&':
			dst = append(dst, "&amp;"...)
		case r == '\n':
			dst = append(dst, `\n`...)
		default:
			dst = utf8.AppendRune(dst, max(r, ' '))
		}
	}
	return dst
}
