package ply

import (
	"context"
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
func Write(ctx context.Context, w io.Writer, g *skeleton.Graph, notes frame.Notes) error {
	d, err := result.Draw(ctx, g, notes)
	if err != nil {
		return err
	}
	edges := len(d.Vertices) - len(g.Nodes) + len(g.Arcs)
	out := raw.NewOutput(ctx, w, notes.Workers)
	out.Printf(skeletonHeader, d.Title(), len(d.Vertices), edges)
	out.Rows(len(d.Vertices), 4, func(dst []byte, i int) []byte {
		v := d.Vertices[i]
		return append(raw.AppendNumbers(dst, ' ', v[0], v[1], v[2], d.Radii[i]), '\n')
	})
	out.Rows(len(d.Chains), result.ArcWidth(g), func(dst []byte, arc int) []byte {
		for i, to := range d.Chains[arc][1:] {
			dst = fmt.Appendln(dst, d.Chains[arc][i], to, arc)
		}
		return dst
	})
	return out.Err()
}
