package quality

import (
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/internal/kernel"
)

// A ranker orders lists of distances. It keeps its storage between calls.
type ranker struct {
	chosen, sorted heap.Best
	ranks          []int
}

// vacate returns b with k vacant places.
func vacate(b heap.Best, k int) heap.Best {
	b = heap.Best{Rows: slices.Grow(b.Rows[:0], k)[:k], Distances: slices.Grow(b.Distances[:0], k)[:k]}
	b.Reset()
	return b
}

// nearest returns the places of the k least distances, in order.
func (r *ranker) nearest(distances []float64, k int) heap.Best {
	r.chosen = vacate(r.chosen, k)
	r.chosen.OfferAll(distances)
	r.chosen.Sort()
	return r.chosen
}

// crossRanks returns the ranks by one list of distances, rising and counted
// from 1, of the k rows that are nearest by another.
func (r *ranker) crossRanks(nearBy, rankBy []float64, k int) []int {
	if k == 0 {
		return nil
	}
	r.sorted = vacate(r.sorted, k)
	for _, j := range r.nearest(nearBy, k).Rows {
		r.sorted.Offer(j, rankBy[j])
	}
	r.sorted.Sort()
	r.ranks = slices.Grow(r.ranks[:0], k+1)[:k+1]
	clear(r.ranks)
	rows, distances := r.sorted.Rows, r.sorted.Distances
	beyond := math.Nextafter(distances[k-1], math.Inf(1))
	for j := kernel.NextBelow(rankBy, 0, beyond); j < len(rankBy); j = kernel.NextBelow(rankBy, j+1, beyond) {
		lo, hi := 0, k // find the first of the chosen that is not before j
		for lo < hi {
			if mid := (lo + hi) / 2; heap.Before(distances[mid], rows[mid], rankBy[j], int32(j)) {
				lo = mid + 1
			} else {
				hi = mid
			}
		}
		r.ranks[lo]++
	}
	for i := 1; i < k; i++ {
		r.ranks[i] += r.ranks[i-1]
	}
	return r.ranks[:k]
}
