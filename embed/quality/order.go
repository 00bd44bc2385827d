package quality

import (
	"cmp"
	"math"
	"slices"
)

// An entry is a place in a list of distances, with the distance there.
type entry struct {
	distance float64
	index    int32
}

func (a entry) before(b entry) bool {
	return a.distance < b.distance || a.distance == b.distance && a.index < b.index
}

func sortEntries(entries []entry) {
	slices.SortFunc(entries, func(a, b entry) int {
		if a.distance < b.distance {
			return -1
		} else if a.distance > b.distance {
			return 1
		}
		return cmp.Compare(a.index, b.index)
	})
}

// A ranker orders lists of distances. It keeps its storage between calls.
type ranker struct {
	chosen []entry
	ranks  []int
}

// nearest returns the k least distances, in order. It gathers candidates under
// a bound, and tightens the bound whenever it holds twice as many as it needs.
func (r *ranker) nearest(distances []float64, k int) []entry {
	chosen, bound := r.chosen[:0], math.Inf(1)
	if k == 0 {
		return chosen
	}
	for j, d := range distances {
		if d < bound {
			if chosen = append(chosen, entry{d, int32(j)}); len(chosen) == 2*k {
				sortEntries(chosen)
				chosen, bound = chosen[:k], chosen[k-1].distance
			}
		}
	}
	sortEntries(chosen)
	r.chosen = chosen
	return chosen[:k]
}

// crossRanks returns the ranks by one list of distances, rising and counted
// from 1, of the k rows that are nearest by another.
func (r *ranker) crossRanks(nearBy, rankBy []float64, k int) []int {
	chosen := r.nearest(nearBy, k)
	if k == 0 {
		return nil
	}
	for i := range chosen {
		chosen[i].distance = rankBy[chosen[i].index]
	}
	sortEntries(chosen)
	r.ranks = slices.Grow(r.ranks[:0], k+1)[:k+1]
	clear(r.ranks)
	furthest := chosen[k-1].distance
	for j, d := range rankBy {
		if d <= furthest {
			lo, hi := 0, k // find the first of the chosen that is not before j
			for lo < hi {
				if mid := (lo + hi) / 2; chosen[mid].before(entry{d, int32(j)}) {
					lo = mid + 1
				} else {
					hi = mid
				}
			}
			r.ranks[lo]++
		}
	}
	for i := 1; i < k; i++ {
		r.ranks[i] += r.ranks[i-1]
	}
	return r.ranks[:k]
}
