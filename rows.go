package skeleton

import (
	"fmt"
	"slices"
	"sort"

	"github.com/skeleton/skeleton/metric"
)

// InsertRows renumbers the rows of g to match a file of which some rows were
// left out of the extraction, such as a scanner's placeholders. skipped lists
// those, in rising order, by their number in the file. In the copy that it
// returns they have arc -1, and Phi, Outliers, Diagram and Params.Bases all
// count rows as the file does, also after [Graph.Resimplify].
func (g *Graph) InsertRows(skipped []int) (*Graph, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	if err := checkRising(skipped, len(g.Phi)+len(skipped)); err != nil {
		return nil, fmt.Errorf("%w: skipped rows: %w", metric.ErrRange, err)
	}
	out := g.clone()
	out.insertRows(skipped)
	if g.source != nil {
		src := *g.source
		src.skipped = append(slices.Clip(src.skipped), slices.Clone(skipped))
		out.source = &src
	}
	return out, nil
}

func (g *Graph) insertRows(skipped []int) {
	phi := slices.Repeat([]Place{nowhere}, len(g.Phi)+len(skipped))
	for row, place := range g.Phi {
		phi[fileRow(row, skipped)] = place
	}
	g.Phi = phi
	for _, rows := range [][]int{g.Outliers, g.Params.Bases} {
		for i, row := range rows {
			rows[i] = fileRow(row, skipped)
		}
	}
	for i := range g.Diagram {
		f := &g.Diagram[i]
		f.LowVertex, f.HighVertex = int32(fileRow(int(f.LowVertex), skipped)), int32(fileRow(int(f.HighVertex), skipped))
	}
}

// fileRow returns the number in the file of a row that was kept.
func fileRow(row int, skipped []int) int {
	// skipped[i]-i rows were kept before the ith skipped one.
	return row + sort.Search(len(skipped), func(i int) bool { return skipped[i]-i > row })
}

// insertions returns the lists of rows, in turn, that g has gained over an input of n.
func (g *Graph) insertions(n int) ([][]int, error) {
	switch {
	case n == len(g.Phi):
		return nil, nil
	case g.source != nil && n == g.source.rows():
		return g.source.skipped, nil
	}
	return nil, fmt.Errorf("%w: the input has %d rows and the skeleton %d; pass the input that it was extracted from", metric.ErrShape, n, len(g.Phi))
}
