package obj

import (
	"fmt"
	"io"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/internal/result"
)

// Write writes the vertices of g, the nodes first, and then each arc's edges.
// An edge has an "l" line of its own, as several programs read no longer ones.
func Write(w io.Writer, g *skeleton.Graph, notes frame.Notes) error {
	d, err := result.Draw(w, g, notes)
	if err != nil {
		return err
	}
	text := fmt.Appendln(nil, "#", d.Title())
	for _, v := range d.Vertices {
		text = append(raw.AppendNumbers(append(text, "v "...), ' ', v[:]...), '\n')
	}
	for arc, chain := range d.Chains {
		text = fmt.Appendln(text, "# arc", arc)
		for i := 1; i < len(chain); i++ {
			text = fmt.Appendln(text, "l", chain[i-1]+1, chain[i]+1)
		}
	}
	_, err = w.Write(text)
	return err
}
