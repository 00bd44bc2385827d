package ply

import (
	"fmt"
	"io"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/internal/result"
)

const skeletonHeader = `ply
format ascii 1.0
comment %s
element vertex %d
property double x
property double y
property double z
property double radius
element edge %d
property int vertex1
property int vertex2
property int arc
end_header
`

// Write writes g as ASCII PLY: vertices with a radius, the nodes first, and
// edges that name their arc.
func Write(w io.Writer, g *skeleton.Graph, notes frame.Notes) error {
	d, err := result.Draw(w, g, notes)
	if err != nil {
		return err
	}
	edges := len(d.Vertices) - len(g.Nodes) + len(g.Arcs)
	text := fmt.Appendf(nil, skeletonHeader, d.Title(), len(d.Vertices), edges)
	for i, v := range d.Vertices {
		text = append(raw.AppendNumbers(text, ' ', v[0], v[1], v[2], d.Radii[i]), '\n')
	}
	for arc, chain := range d.Chains {
		for i := 1; i < len(chain); i++ {
			text = fmt.Appendln(text, chain[i-1], chain[i], arc)
		}
	}
	_, err = w.Write(text)
	return err
}
