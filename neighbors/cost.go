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
type sieveCosts struct{ n, dim int }

// offerCost is that of bringing a list into cache and changing it.
const offerCost = 3000

// sift is the cost of ruling a pair out.
func (c sieveCosts) sift() float64 { return float64(c.dim)/2 + 6 }

// fetch is the cost of bringing a packed row from anywhere in memory.
func (c sieveCosts) fetch() float64 { return 1000 + 8*float64(c.dim) }

// ofAllPairs counts on about w(1 + ln(n/w)) of n rows entering a list of w.
func (c sieveCosts) ofAllPairs(k int) float64 {
	n, w := float64(c.n), float64(min(c.n, sieveWidth(k, c.dim)))
	return c.sift()*n/2 + offerCost*w*(1+math.Log(n/w)) + 4*c.fetch()*w
}

func (c sieveCosts) ofDescent(width int) float64 {
	w := float64(width)
	return 4*c.sift()*descentCalls(width) + 12*offerCost*w + 12*c.fetch()*w
}

// doubtfulShare estimates for what share of rows a sieve cannot find the k nearest.
func (p probe) doubtfulShare(ctx context.Context, tree *kdtree.Tree, k int) float64 {
	doubtful := 0
	for i := 0; i < len(p.rows) && ctx.Err() == nil; i++ {
		doubtful += oneIf(tree.Confusable(p.rows[i], p.reaches[i]) >= sieveWidth(k, tree.Dim()))
	}
	return float64(doubtful) / float64(len(p.rows))
}

// descentCalls estimates how many distances a descent measures for each row.
func descentCalls(width int) float64 { return 3 * float64(width) * float64(width) }
