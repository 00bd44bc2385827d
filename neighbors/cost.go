package neighbors

import (
	"context"
	"math"

	"github.com/skeleton/skeleton/internal/kdtree"
)

// Costs are estimates of the work for each row, in units of one coordinate of one
// pair sifted in float32. They come from counts, never from a clock, so that the
// same input always takes the same way.

// A probe is what a few batches of rows tell of a search in a tree.
type probe struct {
	cost    float64 // 0 if the rows are too few for the choice to matter
	rows    []int32
	reaches []float64 // to their k-th neighbours
}

func probeTree(ctx context.Context, tree *kdtree.Tree, k int) (p probe) {
	const (
		batchesPerProbe = 64
		mostProbes      = 10
		boxOverhead     = 1.15
	)
	batches := len(tree.Rows()) / kdtree.Batch
	probes, searcher := min(mostProbes, batches/batchesPerProbe), tree.NewSearcher(nil)
	for i := 0; i < probes && ctx.Err() == nil; i++ {
		batch := tree.Rows()[(2*i+1)*batches/(2*probes)*kdtree.Batch:][:kdtree.Batch]
		work, reach := searcher.Probe(batch, k)
		p.cost += boxOverhead * float64(tree.Dim()+4) * float64(work) / float64(probes)
		p.rows, p.reaches = append(p.rows, batch[0]), append(p.reaches, reach)
	}
	return p
}

// sieveCosts prices the searches that use a [kdtree.Sieve].
type sieveCosts struct {
	sift  float64 // to rule a pair out
	offer float64 // to measure a pair exactly and offer it to both lists
	fetch float64 // to bring a row from anywhere in memory
	vain  float64 // of a row's pairs that pass the sieve and enter no list
}

func newSieveCosts(tree *kdtree.Tree, p probe, k int) sieveCosts {
	n, dim := len(tree.Rows()), float64(tree.Dim())
	c := sieveCosts{sift: dim/2 + 6, offer: 3000 + 15*dim, fetch: 1000 + 10*dim}
	if p.cost > min(c.ofAllPairs(n, k), c.ofDescent(k)) { // or else it cannot matter
		c.vain = c.offer / 3 * max(0, tree.SievePasses(p.rows, p.reaches)-float64(k))
	}
	return c
}

// ofAllPairs counts on about k(1 + ln(n/k)) of n rows entering a list of k.
func (c sieveCosts) ofAllPairs(n, k int) float64 {
	return c.vain + c.sift*float64(n)/2 + c.offer*float64(k)*(1+math.Log(float64(n)/float64(k)))
}

func (c sieveCosts) ofDescent(width int) float64 {
	w := float64(width)
	return c.vain + 4*c.sift*descentCalls(width) + 8*c.offer*w + 12*c.fetch*w
}

// descentCalls estimates how many distances a descent measures for each row.
func descentCalls(width int) float64 { return 3 * float64(width) * float64(width) }
