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
// count rows as the file does.
func (g *Graph) InsertRows(skipped []int) (*Graph, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	if err := checkRising(skipped, len(g.Phi)+len(skipped)); err != nil {
		return nil, fmt.Errorf("%w: skipped rows: %w", metric.ErrRange, err)
	}
	inFile := func(row int) int {
		// skipped[i]-i rows were kept before the ith skipped one.
		return row + sort.Search(len(skipped), func(i int) bool { return skipped[i]-i > row })
	}
	out := g.clone()
	out.Phi = slices.Repeat([]Place{nowhere}, len(g.Phi)+len(skipped))
	for row, place := range g.Phi {
		out.Phi[inFile(row)] = place
	}
	for _, rows := range [][]int{out.Outliers, out.Params.Bases} {
		for i, row := range rows {
			rows[i] = inFile(row)
		}
	}
	for i := range out.Diagram {
		f := &out.Diagram[i]
		f.LowVertex, f.HighVertex = int32(inFile(int(f.LowVertex))), int32(inFile(int(f.HighVertex)))
	}
	return out, nil
}
