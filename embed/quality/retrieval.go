package quality

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/skeleton/skeleton/internal/affinity"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/metric"
)

// RetrievalLoss is the smoothed precision and recall of Venna et al. (2010), as
// divergences in nats: 0 is perfect, and there is no upper bound.
type RetrievalLoss struct {
	// Precision is the mean of KL(q, p), which false neighbours raise.
	Precision float64 `json:"smoothed_precision_loss"`
	// Recall is the mean of KL(p, q), which tears raise.
	Recall float64 `json:"smoothed_recall_loss"`
}

// Retrieval compares Gaussian neighbourhoods of each row: p in the input and q
// in the output. Each has its own width, set for a perplexity of k, so the scale
// of the output does not matter.
func Retrieval(ctx context.Context, input, output metric.Space, k int, opts ...Option) (RetrievalLoss, error) {
	c, err := compare(input, output, opts)
	if err != nil {
		return RetrievalLoss{}, err
	}
	if k, err = c.neighborhood(k); err != nil {
		return RetrievalLoss{}, err
	}
	rows := c.rows()
	t := newRetrievalTally(c, len(rows), k)
	if err := c.sweep(ctx, rows, t); err != nil {
		return RetrievalLoss{}, err
	}
	return t.result(), nil
}

type retrievalTally struct {
	perplexity        int
	precision, recall []float64
	gaussians         [][2]gaussian // for each worker
}

func newRetrievalTally(c *comparison, judged, k int) *retrievalTally {
	return &retrievalTally{k, make([]float64, judged), make([]float64, judged), make([][2]gaussian, c.workers)}
}

func (t *retrievalTally) add(worker, i int, in, out []float64) {
	if len(in) == 0 {
		return
	}
	p, q := &t.gaussians[worker][0], &t.gaussians[worker][1]
	p.fit(in, t.perplexity)
	q.fit(out, t.perplexity)
	t.precision[i], t.recall[i] = q.divergence(p), p.divergence(q)
}

func (t *retrievalTally) result() RetrievalLoss {
	return RetrievalLoss{stat.Mean(t.precision, nil), stat.Mean(t.recall, nil)}
}

// vanishing is the x past which exp(-x) is lost in a sum that holds 1.
const vanishing = 40

// A gaussian gives each row a chance that falls with its squared distance. It
// lists only the rows whose chances do not vanish.
type gaussian struct {
	squared             []float64 // to every row
	least, beta, offset float64
	rows                []int32
	excess, chances     []float64 // of those rows; the first is squared - least
	ranker              ranker
}

func (g *gaussian) fit(squared []float64, perplexity int) {
	if g.chances == nil {
		g.chances = make([]float64, len(squared))
	}
	// The nearest rows give a close first guess. More rows can only raise it, so
	// those that vanish now can be left out.
	near := g.ranker.nearest(squared, min(len(squared), 3*perplexity)).Distances
	guess, _ := affinity.Fit(g.chances, near, float64(perplexity), 0)
	g.squared, g.least, g.rows, g.excess = squared, near[0], g.rows[:0], g.excess[:0]
	beyond := math.Nextafter(max(g.least+vanishing/guess, near[len(near)-1]), math.Inf(1))
	for j := 0; j < len(squared); j++ {
		if !(squared[j] < beyond) {
			if j = kernel.NextBelow(squared, j, beyond); j == len(squared) {
				break
			}
		}
		g.rows, g.excess = append(g.rows, int32(j)), append(g.excess, squared[j]-g.least)
	}
	g.beta, g.offset = affinity.Fit(g.chances, g.excess, float64(perplexity), guess)
}

// surprise returns minus the logarithm of the chance of a row, which is kept
// low enough for sums of it to be finite.
func (g *gaussian) surprise(row int32) float64 {
	const most = 1e290
	if x := g.beta*(g.squared[row]-g.least) - g.offset; x < most {
		return x
	}
	return most
}

// divergence returns KL(g, other).
func (g *gaussian) divergence(other *gaussian) (sum float64) {
	for at, row := range g.rows {
		sum += g.chances[at] * (other.surprise(row) - g.surprise(row))
	}
	return max(0, sum)
}
