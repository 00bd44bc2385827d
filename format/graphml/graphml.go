package graphml

import (
	"bytes"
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
func Write(w io.Writer, g *skeleton.Graph, notes frame.Notes) error {
	if err := result.Check(w, g, notes); err != nil {
		return err
	}
	attributes := append(result.Attributes(g, notes), result.Attribute{Name: "path", Type: "string", Of: func(arc int) any {
		var text []byte
		for _, vertex := range g.Arcs[arc].Path {
			text = raw.AppendNumbers(append(text, ' '), ',', vertex...)
		}
		return string(text[1:])
	}})
	b := bytes.NewBufferString(xml.Header + `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">` + "\n")
	for i, axis := range result.Axes(g, notes) {
		fmt.Fprintf(b, `<key id="v%d" for="node" attr.name="%s" attr.type="double"/>`+"\n", i, escape(axis))
	}
	names := result.NodeNames(g, notes)
	if names != nil {
		b.WriteString(`<key id="name" for="node" attr.name="name" attr.type="string"/>` + "\n")
	}
	for _, a := range attributes {
		fmt.Fprintf(b, `<key id="%s" for="edge" attr.name="%[1]s" attr.type="%s"/>`+"\n", a.Name, a.Type)
	}
	b.WriteString(`<graph edgedefault="undirected">` + "\n")
	for id, node := range g.Nodes {
		fmt.Fprintf(b, `<node id="%d">`, id)
		for i, x := range node.Position {
			fmt.Fprintf(b, `<data key="v%d">%v</data>`, i, x)
		}
		if names != nil {
			fmt.Fprintf(b, `<data key="name">%s</data>`, escape(names[id]))
		}
		b.WriteString("</node>\n")
	}
	for id, arc := range g.Arcs {
		fmt.Fprintf(b, `<edge id="%d" source="%d" target="%d">`, id, arc.From, arc.To)
		for _, a := range attributes {
			fmt.Fprintf(b, `<data key="%s">%s</data>`, a.Name, escape(fmt.Sprint(a.Of(id))))
		}
		b.WriteString("</edge>\n")
	}
	b.WriteString("</graph>\n</graphml>\n")
	_, err := b.WriteTo(w)
	return err
}

func escape(text string) []byte {
	var b bytes.Buffer
	_ = xml.EscapeText(&b, []byte(text)) // A buffer cannot fail.
	return b.Bytes()
}
