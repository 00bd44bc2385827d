package neighbors

import (
	"context"
	"math"

	"github.com/skeleton/skeleton/internal/kdtree"
)

// costs estimates the work per row of each way to search points. The unit is one
// coordinate of one pair sifted. Estimates come from counts, never from a clock,
// so that the same input always takes the same way.
type costs struct {
	sift  float64 // to rule a pair out
	offer float64 // to measure a pair exactly and offer it to both lists
	fetch float64 // to bring a row from anywhere in memory
}

func siftCosts(dim int) costs {
	d := float64(dim)
	return costs{sift: d + 5, offer: 3000 + 15*d, fetch: 1000 + 30*d}
}

// ofTree tries the tree on a few batches of rows.
func (c costs) ofTree(ctx context.Context, tree *kdtree.Tree, k int) float64 {
	const (
		batchesPerProbe = 64
		mostProbes      = 24
		boxOverhead     = 1.15
	)
	batches := len(tree.Rows()) / kdtree.Batch
	probes, searcher, sifted := min(mostProbes, batches/batchesPerProbe), tree.NewSearcher(nil), 0
	if probes == 0 {
		return 0 // too few rows for the choice to matter
	}
	for i := 0; i < probes && ctx.Err() == nil; i++ {
		batch := (2*i + 1) * batches / (2 * probes)
		sifted += searcher.Probe(tree.Rows()[batch*kdtree.Batch:][:kdtree.Batch], k)
	}
	return boxOverhead * c.sift * float64(sifted) / float64(probes)
}

// ofAllPairs counts on about k(1 + ln(n/k)) of n rows entering a list of k.
func (c costs) ofAllPairs(n, k int) float64 {
	return c.sift*float64(n)/2 + c.offer*float64(k)*(1+math.Log(float64(n)/float64(k)))
}

func (c costs) ofDescent(width int) float64 {
	w := float64(width)
	return 4*c.sift*callCost(width) + 8*c.offer*w + 12*c.fetch*w
}

// callCost estimates how many distances a descent measures for each row.
func callCost(width int) float64 { return 3 * float64(width) * float64(width) }
