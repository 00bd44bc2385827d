package neighbors

import (
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/kdtree"
)

// Costs are estimates of the work for each row, in units of one coordinate of one
// pair sifted in float32. They come from counts, never from a clock, so that the
// same input always takes the same way.

// probeTree tries the tree on a few batches of rows. It returns the cost of a
// search, and the typical Cartesian distance to the k-th neighbour.
func probeTree(ctx context.Context, tree *kdtree.Tree, k int) (cost, reach float64) {
	const (
		batchesPerProbe = 64
		mostProbes      = 12
		boxOverhead     = 1.15
	)
	batches := len(tree.Rows()) / kdtree.Batch
	reaches := make([]float64, min(mostProbes, batches/batchesPerProbe))
	if len(reaches) == 0 {
		return 0, 0 // too few rows for the choice to matter
	}
	searcher, sifted := tree.NewSearcher(nil), 0
	for i := 0; i < len(reaches) && ctx.Err() == nil; i++ {
		batch := (2*i + 1) * batches / (2 * len(reaches))
		work, reach := searcher.Probe(tree.Rows()[batch*kdtree.Batch:][:kdtree.Batch], k)
		sifted, reaches[i] = sifted+work, reach
	}
	slices.Sort(reaches)
	return boxOverhead * float64(tree.Dim()+4) * float64(sifted) / float64(len(reaches)), reaches[len(reaches)/4]
}

// sieveCosts prices the searches that use a [kdtree.Sieve].
type sieveCosts struct {
	sift  float64 // to rule a pair out
	offer float64 // to measure a pair exactly and offer it to both lists
	fetch float64 // to bring a row from anywhere in memory
}

func newSieveCosts(dim int) sieveCosts {
	d := float64(dim)
	return sieveCosts{sift: d/2 + 6, offer: 3000 + 15*d, fetch: 1000 + 10*d}
}

// ofAllPairs counts on about k(1 + ln(n/k)) of n rows entering a list of k.
func (c sieveCosts) ofAllPairs(n, k int) float64 {
	return c.sift*float64(n)/2 + c.offer*float64(k)*(1+math.Log(float64(n)/float64(k)))
}

func (c sieveCosts) ofDescent(width int) float64 {
	w := float64(width)
	return 4*c.sift*descentCalls(width) + 8*c.offer*w + 12*c.fetch*w
}

// descentCalls estimates how many distances a descent measures for each row.
func descentCalls(width int) float64 { return 3 * float64(width) * float64(width) }
