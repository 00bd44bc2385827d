package neighbors

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/skeleton/skeleton/internal/parallel"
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
	settled    = 0.004
)

// approximate tries descents with lists of the given widths, and reports whether
// one was good enough to fill lists.
func (s *pairSearch) approximate(ctx context.Context, widths []int, lists *Lists) (bool, error) {
	n := len(s.rows)
	var truth *sampleTruth
	for _, width := range widths {
		wide := newLists(n, width)
		if err := s.descend(ctx, wide); err != nil {
			return false, err
		}
		for i := range n {
			rows, distances := lists.Row(i)
			copy(rows, wide.Index[i*width:])
			copy(distances, wide.Distance[i*width:])
		}
		if truth == nil {
			var err error
			if truth, err = s.drawTruth(ctx, lists.K); err != nil {
				return false, err
			}
		}
		if truth.recall(lists) >= leastRecall {
			return true, nil
		}
		s.progress.restart()
	}
	return false, nil
}

// A sampleTruth is the exact distance from some rows to their k-th neighbours.
type sampleTruth struct {
	rows [recallSample]int32
	kth  [recallSample]float64
}

func (s *pairSearch) drawTruth(ctx context.Context, k int) (*sampleTruth, error) {
	t, random, exact := new(sampleTruth), rand.New(rand.NewPCG(s.seed, forestSize)), newLists(recallSample, k)
	for i := range t.rows {
		t.rows[i] = random.Int32N(int32(len(s.rows)))
		exact.best(int32(i)).Reset()
	}
	const group = 16 // rows that share one pass over the data
	err := parallel.For(ctx, s.workers, recallSample, group, func(_, lo, hi int) {
		for j := int32(0); int(j) < len(s.rows) && ctx.Err() == nil; j++ {
			for i := lo; i < hi; i++ {
				if j != t.rows[i] {
					exact.best(int32(i)).Offer(j, s.gauge.Distance(t.rows[i], j))
				}
			}
		}
	})
	for i := range t.kth {
		t.kth[i] = exact.Distance[i*k]
	}
	return t, err
}

func (t *sampleTruth) recall(lists *Lists) float64 {
	found := 0
	for i, row := range t.rows {
		_, distances := lists.Row(int(row))
		for _, d := range distances {
			if d <= t.kth[i] {
				found++
			}
		}
	}
	return float64(found) / float64(recallSample*lists.K)
}

// descend fills lists by NN-descent (Dong, Charikar and Li 2011): the neighbours
// of one row are likely to be neighbours of each other. It needs no coordinates
// and no triangle inequality.
func (s *pairSearch) descend(ctx context.Context, lists *Lists) error {
	t, err := s.newTable(ctx, lists, true)
	if err != nil {
		return err
	}
	if err := s.joinForest(ctx, t); err != nil {
		return err
	}
	c, share := newCircles(lists), 0.5
	for round := uint64(0); round < mostRounds; round++ {
		fresh := c.gather(ctx, rand.New(rand.NewPCG(s.seed, ^round)))
		if float64(fresh) < settled*float64(len(lists.Index)) {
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
	return s.sortLists(ctx, lists)
}

// circles holds, for one round, the rows that each row lists and a sample of
// those that list it. Fresh ones entered a list in the round before. Pairs of
// stale ones have mostly met already.
type circles struct {
	lists        *Lists
	listed       []int32 // a copy of lists.Index, each row with its fresh entries first
	freshCount   []int32
	fresh, stale reservoirs // the rows that list each row
}

// reservoirs keeps a uniform sample of up to size rows for each row.
type reservoirs struct {
	size       int
	rows, seen []int32
}

func (r *reservoirs) add(to, row int32, random *rand.Rand) {
	at := int(r.seen[to])
	if r.seen[to]++; at >= r.size {
		at = random.IntN(at + 1)
	}
	if at < r.size {
		r.rows[int(to)*r.size+at] = row
	}
}

func (r *reservoirs) of(row int32) []int32 {
	return r.rows[int(row)*r.size:][:min(r.size, int(r.seen[row]))]
}

func newCircles(lists *Lists) *circles {
	n, k := lists.Len(), lists.K
	c := &circles{lists: lists, listed: make([]int32, n*k), freshCount: make([]int32, n)}
	for i := range c.listed {
		c.listed[i] = int32(i / k) // no row lists itself, so all will be fresh
	}
	c.fresh = reservoirs{k, make([]int32, n*k), make([]int32, n)}
	c.stale = reservoirs{k, make([]int32, n*k), make([]int32, n)}
	return c
}

// gather starts a round, and returns how many entries are fresh.
func (c *circles) gather(ctx context.Context, random *rand.Rand) (total int) {
	n, k := c.lists.Len(), c.lists.K
	clear(c.fresh.seen)
	clear(c.stale.seen)
	listedBy, current := make([]int32, n), make([]int32, k)
	for i := range rowsUntilDone(ctx, n) {
		listed := c.listed[int(i)*k:][:k]
		for _, j := range listed {
			listedBy[j] = i + 1
		}
		copy(current, c.lists.Index[int(i)*k:])
		slices.Sort(current) // the order within a heap depends on the workers
		fresh, stale := 0, k
		for _, j := range current {
			if listedBy[j] == i+1 {
				stale--
				listed[stale] = j
				c.stale.add(j, i, random)
			} else {
				listed[fresh] = j
				fresh++
				c.fresh.add(j, i, random)
			}
		}
		c.freshCount[i], total = int32(fresh), total+fresh
	}
	return total
}

// members appends the circle of a row to empty slices, with no row twice.
func (c *circles) members(row int32, fresh, stale []int32) (_, _ []int32) {
	k := c.lists.K
	listed, split := c.listed[int(row)*k:][:k], c.freshCount[row]
	fresh = appendMissing(append(fresh, listed[:split]...), c.fresh.of(row), listed)
	if len(fresh) == 0 {
		return fresh, stale
	}
	return fresh, appendMissing(append(stale, listed[split:]...), c.stale.of(row), listed)
}

func appendMissing(dst, rows, present []int32) []int32 {
	for _, row := range rows {
		if !slices.Contains(present, row) {
			dst = append(dst, row)
		}
	}
	return dst
}
