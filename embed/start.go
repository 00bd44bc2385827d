package embed

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/skeleton/skeleton/internal/dense"
)

// start returns the place where an iterative method begins: classical scaling
// of the landmarks, for every row.
func (l landmarks) start(ctx context.Context, s Settings) (dense.Matrix, error) {
	flat, err := l.scale(ctx, s, roughTolerance)
	if err == nil {
		jitter(flat.y, flat.Eigenvalues, 1e-9, s.Seed)
	}
	return flat.y, err
}

// jitter moves y by a share of the spread along each axis. That parts rows which
// a projection made coincide, and which no gradient would part.
func jitter(y dense.Matrix, variances []float64, share float64, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 3))
	for i := range y.Rows {
		for axis, variance := range variances {
			y.Row(i)[axis] += share * math.Sqrt(variance) * random.NormFloat64()
		}
	}
}
