package embed

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/affinity"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// An attraction is the sparse, symmetric matrix P of t-SNE, which sums to 1.
type attraction [][]pull

type pull struct {
	row    int32
	chance float32
}

// newAttraction shares each row's chances among its 3 × perplexity nearest, and
// averages the matrix with its transpose.
func newAttraction(ctx context.Context, s Settings, space metric.Space, perplexity float64) (attraction, error) {
	lists, err := neighbors.Nearest(ctx, space, int(3*perplexity), append(s.search(), neighbors.WithApproximation())...)
	if err != nil {
		return nil, err
	}
	n, k := lists.Len(), lists.K
	if err := s.reserve(n, 2*k, "lower Perplexity"); err != nil {
		return nil, err
	}
	// Each row has room for its own list, followed by the rows that list it.
	listed, a, storage := make([]int, n), make(attraction, n), make([]pull, 2*n*k)
	for _, j := range lists.Index {
		listed[j]++
	}
	for i, count := range listed {
		a[i], storage = storage[:k:k+count], storage[k+count:]
	}
	err = parallel.For(ctx, s.Workers, n, 64, func(_, lo, hi int) {
		squared, chances := make([]float64, k), make([]float64, k)
		for i := lo; i < hi; i++ {
			rows, distances := lists.Row(i)
			affinity.Fit(chances, floats.MulTo(squared, distances, distances), perplexity, 0)
			for e, j := range rows {
				a[i][e] = pull{j, float32(chances[e] / float64(2*n))}
			}
		}
	})
	for i := 0; i < n && err == nil; i, err = i+1, ctx.Err() {
		for _, p := range a[i][:k] {
			a[p.row] = append(a[p.row], pull{int32(i), p.chance})
		}
	}
	place := make([]int32, n) // 1 + where a row is in the list at hand
	for i := 0; i < n && err == nil; i, err = i+1, ctx.Err() {
		a[i] = mergeMutual(a[i], k, place)
	}
	return a, err
}

// mergeMutual adds each pull past the first k to the one among those from the
// same row, if there is one. It finds place zeroed, and leaves it so.
func mergeMutual(pulls []pull, k int, place []int32) []pull {
	merged := pulls[:k]
	for e, p := range merged {
		place[p.row] = int32(e + 1)
	}
	for _, p := range pulls[k:] {
		if at := place[p.row]; at > 0 {
			merged[at-1].chance += p.chance
		} else {
			merged = append(merged, p)
		}
	}
	for _, p := range merged[:k] {
		place[p.row] = 0
	}
	return merged
}

// attract adds to force the pull of its neighbours on row i, times scale.
func (a attraction) attract(force []float64, scale float64, y dense.Matrix, i int) {
	own := y.Row(i)
	if y.Cols == 2 {
		var x0, x1, f0, f1 float64 = own[0], own[1], 0, 0
		for _, p := range a[i] {
			other := (*[2]float64)(y.Data[2*int(p.row):])
			d0, d1 := x0-other[0], x1-other[1]
			w := float64(p.chance) / (1 + d0*d0 + d1*d1)
			f0, f1 = f0+w*d0, f1+w*d1
		}
		force[0], force[1] = force[0]+scale*f0, force[1]+scale*f1
		return
	}
	for _, p := range a[i] {
		other := y.Row(int(p.row))
		w := scale * float64(p.chance) / (1 + kernel.SquaredDistance(own, other))
		for axis, x := range own {
			force[axis] += w * (x - other[axis])
		}
	}
}
