package embed

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/affinity"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/internal/student"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// An attraction is the sparse, symmetric matrix P of t-SNE, which sums to 1.
type attraction [][]student.Pull

// newAttraction shares each row's chances among its 3 × perplexity nearest, and
// averages the matrix with its transpose.
func newAttraction(ctx context.Context, s Settings, space metric.Space, perplexity float64) (attraction, error) {
	n := space.Len()
	k := min(int(3*perplexity), n-1)
	if err := s.reserve(n, 2*k, "lower Perplexity, or use fewer rows"); err != nil {
		return nil, err
	}
	lists, err := neighbors.Nearest(ctx, space, k, append(s.search(), neighbors.WithApproximation())...)
	if err != nil {
		return nil, err
	}
	// Each row has room for its own list, followed by the rows that list it.
	listed, a, storage := make([]int, n), make(attraction, n), make([]student.Pull, 2*n*k)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		for _, j := range lists.Index[i*k:][:k] {
			listed[j]++
		}
	}
	free := storage
	for i, count := range listed {
		a[i], free = free[:k:k+count], free[k+count:]
	}
	err = parallel.For(ctx, s.Workers, n, 64, func(_, lo, hi int) {
		squared, chances := make([]float64, k), make([]float64, k)
		for i := lo; i < hi; i++ {
			rows, distances := lists.Row(i)
			affinity.Fit(chances, floats.MulTo(squared, distances, distances), perplexity, 0)
			for e, j := range rows {
				a[i][e] = student.Pull{Row: j, Chance: float32(chances[e] / float64(2*n))}
			}
		}
	})
	for i := 0; i < n && err == nil; i, err = i+1, ctx.Err() {
		for _, p := range a[i][:k] {
			a[p.Row] = append(a[p.Row], student.Pull{Row: int32(i), Chance: p.Chance})
		}
	}
	place := make([]int32, n) // 1 + where a row is in the list at hand
	for i := 0; i < n && err == nil; i, err = i+1, ctx.Err() {
		// With the gaps closed, each step reads them all as one stream.
		count := copy(storage, mergeMutual(a[i], k, place))
		a[i], storage = storage[:count], storage[count:]
	}
	return a, err
}

// mergeMutual adds each pull past the first k to the one among those from the
// same row, if there is one. It finds place zeroed, and leaves it so.
func mergeMutual(pulls []student.Pull, k int, place []int32) []student.Pull {
	merged := pulls[:k]
	for e, p := range merged {
		place[p.Row] = int32(e + 1)
	}
	for _, p := range pulls[k:] {
		if at := place[p.Row]; at > 0 {
			merged[at-1].Chance += p.Chance
		} else {
			merged = append(merged, p)
		}
	}
	for _, p := range merged[:k] {
		place[p.Row] = 0
	}
	return merged
}
