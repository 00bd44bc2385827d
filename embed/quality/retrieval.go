package quality

import (
	"context"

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
	rows, scratch := c.rows(), make([][2]gaussian, c.workers)
	precision, recall := make([]float64, len(rows)), make([]float64, len(rows))
	err = c.sweep(ctx, rows, func(worker, i int, in, out []float64) {
		p, q := &scratch[worker][0], &scratch[worker][1]
		p.fit(in, k)
		q.fit(out, k)
		precision[i], recall[i] = q.divergence(p), p.divergence(q)
	})
	if err != nil {
		return RetrievalLoss{}, err
	}
	return RetrievalLoss{stat.Mean(precision, nil), stat.Mean(recall, nil)}, nil
}

// A gaussian gives each row a chance whose logarithm is offset - beta·squared.
type gaussian struct {
	squared, chances []float64
	beta, offset     float64
	ranker           ranker
}

func (g *gaussian) fit(squared []float64, perplexity int) {
	if g.chances == nil {
		g.chances = make([]float64, len(squared))
	}
	// The nearest rows give a close and cheap first guess.
	near := g.ranker.nearest(squared, min(len(squared), 3*perplexity)).Distances
	guess, _ := affinity.Fit(g.chances, near, float64(perplexity), 0)
	g.squared = squared
	g.beta, g.offset = affinity.Fit(g.chances, squared, float64(perplexity), guess)
}

func (g *gaussian) divergence(other *gaussian) float64 {
	return max(0, g.offset-g.beta*kernel.Dot(g.chances, g.squared)-other.offset+other.beta*kernel.Dot(g.chances, other.squared))
}
