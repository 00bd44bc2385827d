package neighbors

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/metric"
)

func TestDerivedGraphsHaveTheRightEdges(t *testing.T) {
	const n = 90
	ctx, random, edges := t.Context(), rand.New(rand.NewPCG(1, 1)), make([]Edge, 2000)
	for i := range edges {
		edges[i] = Edge{random.IntN(n), random.IntN(n), random.Float64()}
	}
	g := must(must(FromEdges(n, edges[:1800])).WithEdges(ctx, edges[1800:]))
	checkGraph(t, g, n, edges)
	checkGraph(t, g, n, slices.Collect(g.Edges()))

	var rows []int32
	for row := int32(0); row < n; row += 3 {
		rows = append(rows, row)
	}
	var among []Edge
	for _, e := range edges {
		if e.From%3 == 0 && e.To%3 == 0 {
			among = append(among, Edge{e.From / 3, e.To / 3, e.Length})
		}
	}
	checkGraph(t, must(g.Subgraph(ctx, rows)), len(rows), among)

	for _, err := range []error{errorOf(g.Subgraph(ctx, []int32{1, 1})), errorOf(g.Subgraph(ctx, []int32{n})), errorOf(g.WithEdges(ctx, []Edge{{0, n, 1}}))} {
		if !errors.Is(err, metric.ErrRange) {
			t.Errorf("got %v for a bad row", err)
		}
	}
}
