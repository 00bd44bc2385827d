package embed

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/neighbors"
)

const (
	// ridge is the penalty on a neighbour's weight, as a share of its squared
	// distance. Less follows a linear map more closely, and amplifies noise more.
	ridge = 0.02
	// A neighbour lies across a tear if the embedding stretches its distance from
	// the nearest this many times more than it does for the lower third of them.
	tornStretch = 5
)

// A blender places a point among rows that have places already. It writes the
// point as an affine combination of its neighbours, as locally linear embedding
// does, and gives it the same combination of their places.
type blender struct {
	places   dense.Matrix
	distance func(i, j int) float64 // between placed rows, in the input

	kept                     []int
	stretch, sorted, weights []float64
	gram                     []float64
}

// blendAll places the point of each list among the rows that it names.
func blendAll(ctx context.Context, workers int, places dense.Matrix, distance func(i, j int) float64, lists *neighbors.Lists) (dense.Matrix, error) {
	y := dense.New(lists.Len(), places.Cols)
	return y, parallel.For(ctx, workers, y.Rows, 64, func(_, lo, hi int) {
		b := blender{places: places, distance: distance}
		for i := lo; i < hi; i++ {
			rows, distances := lists.Row(i)
			b.blend(y.Row(i), rows, distances)
		}
	})
}

// blend sets dst, given the point's neighbours and their distances, nearest first.
func (b *blender) blend(dst []float64, rows []int32, distances []float64) {
	copy(dst, b.places.Row(int(rows[0])))
	if distances[0] == 0 {
		return
	}
	b.dropTorn(rows)
	// Distances that are not Euclidean can need a stiffer ridge.
	for penalty := ridge; penalty < 1e3; penalty *= 8 {
		if b.solve(rows, distances, penalty) {
			for i, at := range b.kept[1:] {
				for axis, x := range b.places.Row(int(rows[at])) {
					dst[axis] += b.weights[i+1] * (x - b.places.Row(int(rows[0]))[axis])
				}
			}
			return
		}
	}
}

// dropTorn keeps the neighbours that were placed with the nearest, so that a
// point at a tear goes to one side of it, and not into the gap.
func (b *blender) dropTorn(rows []int32) {
	b.kept, b.stretch = append(b.kept[:0], 0), b.stretch[:0]
	first := int(rows[0])
	for _, row := range rows[1:] {
		apart := math.Sqrt(kernel.SquaredDistance(b.places.Row(first), b.places.Row(int(row))))
		b.stretch = append(b.stretch, ratio(apart, b.distance(first, int(row))))
	}
	b.sorted = append(b.sorted[:0], b.stretch...)
	slices.Sort(b.sorted)
	for i, stretch := range b.stretch {
		if usual := b.sorted[len(b.sorted)/3]; stretch <= tornStretch*usual || usual == 0 {
			b.kept = append(b.kept, i+1)
		}
	}
}

// solve finds weights that sum to 1, by Cholesky's method on the inner products
// of the offsets to the neighbours. It fails unless those are positive definite
// with room to spare, which keeps the weights small.
func (b *blender) solve(rows []int32, distances []float64, penalty float64) bool {
	k := len(b.kept)
	b.gram, b.weights = slices.Grow(b.gram[:0], k*k)[:k*k], b.weights[:0]
	factor := dense.View(b.gram, k)
	for i, p := range b.kept {
		row, own := factor.Row(i), distances[p]*distances[p]
		for j, q := range b.kept[:i] {
			between := b.distance(int(rows[p]), int(rows[q]))
			product := (own + distances[q]*distances[q] - between*between) / 2
			row[j] = (product - kernel.Dot(row[:j], factor.Row(j))) / factor.Row(j)[j]
		}
		pivot := own*(1+penalty) - kernel.Dot(row[:i], row)
		if !(pivot > own*penalty/2) {
			return false
		}
		row[i] = math.Sqrt(pivot)
		b.weights = append(b.weights, (1-kernel.Dot(b.weights, row))/row[i])
	}
	for i := k - 1; i >= 0; i-- {
		b.weights[i] /= factor.Row(i)[i]
		kernel.AddScaled(b.weights[:i], -b.weights[i], factor.Row(i))
	}
	floats.Scale(1/floats.Sum(b.weights), b.weights)
	return floats.Norm(b.weights, 1) < 10
}
