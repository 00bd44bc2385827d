package graphml

import (
	"bytes"
	"context"
	"encoding/xml"
	"fmt"
	"io"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/internal/result"
)

// Write writes g as an undirected multigraph. A node has an attribute for each
// coordinate. An edge has the measurements of its arc, and the path as text,
// with commas between coordinates and spaces between vertices.
func Write(ctx context.Context, w io.Writer, g *skeleton.Graph, notes frame.Notes) error {
	if err := result.Check(g, notes); err != nil {
		return err
	}
	attributes := append(result.Attributes(g, notes, appendText), result.Attribute{Name: "path", Type: "string", Append: func(dst []byte, arc int) []byte {
		for _, vertex := range g.Arcs[arc].Path {
			dst = append(raw.AppendNumbers(dst, ',', vertex...), ' ')
		}
		return dst[:len(dst)-1]
	}})
	out := raw.NewOutput(ctx, w, notes.Workers)
	out.Printf(xml.Header + `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">` + "\n")
	var axes []string // their keys
	for i, axis := range result.Axes(g, notes) {
		axes = append(axes, fmt.Sprint("v", i))
		out.Printf(`<key id="%s" for="node" attr.name="%s" attr.type="double"/>`+"\n", axes[i], appendText(nil, axis))
	}
	names := result.NodeNames(g, notes)
	if names != nil {
		out.Printf(`<key id="name" for="node" attr.name="name" attr.type="string"/>` + "\n")
	}
	for _, a := range attributes {
		out.Printf(`<key id="%s" for="edge" attr.name="%[1]s" attr.type="%s"/>`+"\n", a.Name, a.Type)
	}
	out.Printf(`<graph edgedefault="undirected">` + "\n")
	out.Rows(len(g.Nodes), len(axes), func(dst []byte, node int) []byte {
		dst = fmt.Appendf(dst, `<node id="%d">`, node)
		for i, x := range g.Nodes[node].Position {
			dst = closeData(raw.AppendNumber(openData(dst, axes[i]), x))
		}
		if names != nil {
			dst = closeData(appendText(openData(dst, "name"), names[node]))
		}
		return append(dst, "</node>\n"...)
	})
	out.Rows(len(g.Arcs), result.ArcWidth(g), func(dst []byte, arc int) []byte {
		dst = fmt.Appendf(dst, `<edge id="%d" source="%d" target="%d">`, arc, g.Arcs[arc].From, g.Arcs[arc].To)
		for _, a := range attributes {
			dst = closeData(a.Append(openData(dst, a.Name), arc))
		}
		return append(dst, "</edge>\n"...)
	})
	out.Printf("</graph>\n</graphml>\n")
	return out.Err()
}

func openData(dst []byte, key string) []byte { return raw.AppendStrings(dst, `<data key="`, key, `">`) }
func closeData(dst []byte) []byte            { return append(dst, "</data>"...) }

func appendText(dst []byte, text string) []byte {
	b := bytes.NewBuffer(dst)
	_ = xml.EscapeText(b, []byte(text)) // A buffer cannot fail.
	return b.Bytes()
}
