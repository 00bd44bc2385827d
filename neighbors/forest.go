package neighbors

import (
	"context"
	"math/rand/v2"

	"github.com/skeleton/skeleton/internal/kdtree"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/internal/prefix"
)

// forestSize is the number of random trees that start a descent.
const forestSize = 4

// joinForest fills every list with fair guesses, by joining the rows that share a
// leaf in any of several random trees.
func (s *pairSearch) joinForest(ctx context.Context, t *table) error {
	leafSize := 2 * (t.K + 1) // so that the smallest leaf fills a list
	if s.tree != nil {
		leafSize = max(leafSize, 256) // a sieve makes large leaves cheap
	}
	return parallel.For(ctx, s.workers, forestSize, 1, func(_, number, _ int) {
		j, random := s.newJoiner(ctx, t), rand.New(rand.NewPCG(s.seed, uint64(number)))
		var split func(rows []int32, keys []float64)
		split = func(rows []int32, keys []float64) {
			if ctx.Err() != nil {
				return
			}
			if len(rows) <= leafSize {
				j.Hold(rows)
				j.Among()
				return
			}
			// With coordinates, this orders rows along the line between two of them.
			j.Contrast(keys, rows, rows[random.IntN(len(rows))], rows[random.IntN(len(rows))])
			half := len(rows) / 2
			kdtree.Partition(rows, keys, half)
			split(rows[:half], keys[:half])
			split(rows[half:], keys[half:])
		}
		split(prefix.Rows(len(s.rows)), make([]float64, len(s.rows)))
	})
}
