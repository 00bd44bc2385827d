package embed

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/internal/student"
)

// A field sums the forces of t-SNE, in which w is the similarity 1/(1+d²).
type field interface {
	// repel sets each row of force to Σ w²(y_i - y_j), and returns the sum of w
	// over all ordered pairs.
	repel(ctx context.Context, y, force dense.Matrix) (float64, error)
	// attract adds to force the pulls on row i, times scale. It follows repel, with
	// the same y.
	attract(force []float64, scale float64, y dense.Matrix, i int, pulls []student.Pull)
}

// newField picks a tree of cells, where one would save anything.
func newField(n, dim, workers int, exact bool) field {
	switch {
	case exact || n <= groupRows || dim >= len(student.Wide{}):
		return &allPairs{workers: workers, ones: slices.Repeat([]float64{1}, n)}
	case dim >= len(student.Narrow{}):
		return newCellTree[student.Wide](n, dim, workers)
	}
	return newCellTree[student.Narrow](n, dim, workers)
}

// allPairs is the exact field.
type allPairs struct {
	workers int
	ones    []float64
	forces  forces
}

func (a *allPairs) repel(ctx context.Context, y, force dense.Matrix) (float64, error) {
	// Cauchy leaves w², which is minus the slope of w.
	half, err := a.forces.evaluate(ctx, a.workers, y, force.Data, true, func(_, _ int, squared []float64) float64 {
		sum, _ := kernel.Cauchy(squared, a.ones)
		return sum
	})
	floats.Scale(0.5, force.Data)
	return 2 * half, err
}

func (*allPairs) attract(force []float64, scale float64, y dense.Matrix, i int, pulls []student.Pull) {
	own := y.Row(i)
	for _, p := range pulls {
		other := y.Row(int(p.Row))
		w := scale * float64(p.Chance) / (1 + kernel.SquaredDistance(own, other))
		for axis, x := range own {
			force[axis] += w * (x - other[axis])
		}
	}
}

// A divergence is the cost of t-SNE.
type divergence struct {
	attraction attraction
	field      field
	workers    int
}

// gradient fills in the gradient at y, and returns the sum of the similarities
// 1/(1+d²) of all ordered pairs.
func (kl *divergence) gradient(ctx context.Context, y, gradient dense.Matrix, exaggeration float64) (float64, error) {
	total, err := kl.field.repel(ctx, y, gradient)
	if err != nil {
		return 0, err
	}
	return total, parallel.For(ctx, kl.workers, y.Rows, 512, func(_, lo, hi int) {
		floats.Scale(-4/total, gradient.Slice(lo, hi).Data)
		for i := lo; i < hi; i++ {
			kl.field.attract(gradient.Row(i), 4*exaggeration, y, i, kl.attraction[i])
		}
	})
}

// cost returns KL(P, Q), given the sum of the similarities.
func (kl *divergence) cost(ctx context.Context, y dense.Matrix, total float64) (float64, error) {
	var cost [1]float64
	err := new(accumulator).add(ctx, kl.workers, y.Rows, 512, cost[:], func(_, lo, hi int, sum []float64) {
		for i := lo; i < hi; i++ {
			for _, pull := range kl.attraction[i] {
				if p, j := float64(pull.Chance), int(pull.Row); p > 0 && j < i {
					sum[0] += 2 * p * math.Log(p*total*(1+kernel.SquaredDistance(y.Row(i), y.Row(j))))
				}
			}
		}
	})
	return max(0, cost[0]), err
}
