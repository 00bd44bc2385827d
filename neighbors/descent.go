package neighbors

import (
	"context"
	"math/rand/v2"
	"slices"
)

const (
	// narrowest is the shortest list with which a descent finds its way.
	narrowest = 16
	// leastRecall is the share of true neighbours that an approximation must find
	// for recallSample rows.
	leastRecall  = 0.95
	recallSample = 64
	// A descent ends after mostRounds, or when under settled of its entries are new.
	mostRounds = 16
	settled    = 0.02
)

// approximate tries descents with lists of the given widths, and reports whether
// one was good enough to fill lists.
func (s *pairSearch) approximate(ctx context.Context, widths []int, lists *Lists) (bool, error) {
	for _, width := range widths {
		t, err := s.newTable(ctx, newLists(len(s.rows), width), true)
		if err != nil {
			return false, err
		}
		if err := s.descend(ctx, t); err != nil {
			return false, err
		}
		if err := s.refine(ctx, t, lists); err != nil {
			return false, err
		}
		if recall, err := s.recall(ctx, lists); recall >= leastRecall || err != nil {
			return err == nil, err
		}
		s.progress.restart()
	}
	return false, nil
}

// recall makes the lists of a random sample of rows exact, and returns the share
// of their entries that were near enough before.
func (s *pairSearch) recall(ctx context.Context, lists *Lists) (float64, error) {
	random, stratum := rand.New(rand.NewPCG(s.seed, forestSize)), len(s.rows)/recallSample
	sample, before := make([]int32, recallSample), make([][]float64, recallSample)
	for i := range sample {
		sample[i] = int32(i*stratum + random.IntN(stratum))
		before[i] = slices.Clone(lists.best(sample[i]).Distances)
	}
	if err := s.searchEach(ctx, sample, lists); err != nil {
		return 0, err
	}
	found := 0
	for i, row := range sample {
		for _, d := range before[i] {
			found += oneIf(d <= lists.furthest(row))
		}
	}
	return float64(found) / float64(recallSample*lists.K), nil
}

// descend fills a table by NN-descent (Dong, Charikar and Li 2011): the neighbours
// of one row are likely to be neighbours of each other. It needs no coordinates
// and no triangle inequality.
func (s *pairSearch) descend(ctx context.Context, t *table) error {
	if err := s.joinForest(ctx, t); err != nil {
		return err
	}
	c, share := newCircles(t.Lists), 0.5
	for round := uint64(0); round < mostRounds; round++ {
		fresh := c.gather(ctx, s.seed+round)
		if float64(fresh) < settled*float64(len(t.Index)) {
			break
		}
		err := s.forChunks(ctx, s.rows, 8, share, func() func([]int32) {
			j := s.newJoiner(ctx, t)
			var fresh, stale []int32
			return func(rows []int32) {
				for _, row := range rows {
					if fresh, stale = c.members(row, fresh[:0], stale[:0]); len(fresh) > 0 {
						j.Hold(fresh)
						j.Among()
						j.With(stale)
					}
				}
			}
		})
		if err != nil {
			return err
		}
		share /= 2
	}
	return ctx.Err()
}
