package skeljson

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"sync"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/internal/result"
)

// Write writes all of g. Of the notes it uses only Workers.
func Write(ctx context.Context, w io.Writer, g *skeleton.Graph, notes frame.Notes) error {
	// Any other fault is written as it is, for the caller to look into.
	if g == nil || slices.ContainsFunc(g.Phi, func(p skeleton.Place) bool { return p.T-p.T != 0 }) {
		return g.Validate()
	}
	var (
		once  sync.Once
		fault error // a number that JSON cannot hold
	)
	marshal := func(value any) []byte {
		text, err := json.Marshal(value)
		if err != nil {
			once.Do(func() { fault = err })
		}
		return text
	}
	out := raw.NewOutput(ctx, w, notes.Workers)
	list := func(name string, n, width int, item func(i int) any) {
		out.Printf(`,"%s":[`, name)
		out.List(n, width, func(dst []byte, i int) []byte { return append(dst, marshal(item(i))...) })
		out.Printf("]")
	}
	out.Printf(`{"version":%d,"params":%s`, Version, marshal(params(g.Params)))
	list("nodes", len(g.Nodes), 8, func(i int) any { return (*node)(&g.Nodes[i]) })
	list("arcs", len(g.Arcs), result.ArcWidth(g), func(i int) any { return (*arc)(&g.Arcs[i]) })
	list("diagram", len(g.Diagram), 8, func(i int) any { return toFeature(g.Diagram[i]) })
	if len(g.Cuts) > 0 {
		list("cuts", len(g.Cuts), 8, func(i int) any { return (*cut)(&g.Cuts[i]) })
	}
	if len(g.Outliers) > 0 {
		out.Printf(`,"outliers":%s`, marshal(g.Outliers))
	}
	out.Printf(`,"phi":{"arc":[`)
	out.List(len(g.Phi), 1, func(dst []byte, row int) []byte { return strconv.AppendInt(dst, int64(g.Phi[row].Arc), 10) })
	out.Printf(`],"t":[`)
	out.List(len(g.Phi), 1, func(dst []byte, row int) []byte { return raw.AppendNumber(dst, g.Phi[row].T) })
	out.Printf("]}}\n")
	if fault != nil {
		return cmp.Or(g.Validate(), fault) // which names the place
	}
	return out.Err()
}
