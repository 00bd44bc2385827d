package obj

import (
	"context"
	"fmt"
	"io"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/internal/result"
)

// Write writes the vertices of g, the nodes first, and then each arc's edges.
// An edge has an "l" line of its own, as several programs read no longer ones.
func Write(ctx context.Context, w io.Writer, g *skeleton.Graph, notes frame.Notes) error {
	d, err := result.Draw(ctx, g, notes)
	if err != nil {
		return err
	}
	out := raw.NewOutput(ctx, w, notes.Workers)
	out.Printf("# %s\n", d.Title())
	out.Rows(len(d.Vertices), 3, func(dst []byte, i int) []byte {
		return append(raw.AppendNumbers(append(dst, "v "...), ' ', d.Vertices[i][:]...), '\n')
	})
	out.Rows(len(d.Chains), result.ArcWidth(g), func(dst []byte, arc int) []byte {
		dst = fmt.Appendln(dst, "# arc", arc)
		for i, to := range d.Chains[arc][1:] {
			dst = fmt.Appendln(dst, "l", d.Chains[arc][i]+1, to+1)
		}
		return dst
	})
	return out.Err()
}
