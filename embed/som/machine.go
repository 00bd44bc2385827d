package som

import (
	"math"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/neighbors"
)

// A machine is the state of an exploration.
type machine struct {
	images  dense.Matrix     // one row for each axis, and one column for each landmark
	lists   *neighbors.Lists // with squared distances
	weights []float64        // of the rows in a list
	place   []float64
	squared []float64 // from place to each image
	shares  []share   // the winner's neighbourhood
	reach   float64   // the squared width of NEXOM's kernel
}

// A rule moves the rows for the current place and neighbourhood, and returns its cost.
type rule func(x *machine, rate float64) float64

// winner measures from the place to every image, and returns the nearest.
func (x *machine) winner() int {
	dense.SquaredDistances(dense.View(x.squared, len(x.squared)), dense.View(x.place, len(x.place)), x.images)
	winner := 0
	for row := 0; row < len(x.squared); row = kernel.NextBelow(x.squared, row+1, x.squared[winner]) {
		winner = row
	}
	return winner
}

// gather finds the neighbourhood of a winner. It falls from 1 at the nearest
// other row to 1/e at that of the given rank: in many dimensions all distances
// are much alike, and only what they add to the least tells rows apart.
func (x *machine) gather(winner, rank int) {
	x.shares = append(x.shares[:0], share{winner, 1})
	if rank == 0 {
		return
	}
	rows, squared := x.lists.Row(winner)
	squared = squared[:min(len(rows), 4*rank)]
	precision := min(math.MaxFloat64, 1/(squared[rank-1]-squared[0])) // ties leave only ties
	kernel.Decay(x.weights, squared, precision, squared[0])
	for i, weight := range x.weights[:len(squared)] {
		if weight < faintest {
			break
		}
		x.shares = append(x.shares, share{int(rows[i]), weight})
	}
}

// move takes an image the given fraction of the way to the place.
func (x *machine) move(row int, fraction float64) { pullColumn(x.images, row, x.place, fraction) }

// attract is the rule of XOM.
func (x *machine) attract(rate float64) float64 {
	sum, total := 0.0, 0.0
	for _, s := range x.shares {
		sum, total = sum+s.weight*x.squared[s.neuron], total+s.weight
		x.move(s.neuron, rate*s.weight)
	}
	return sum / total
}

// diverge is the rule of NEXOM. For the weight h of a row in the neighbourhood
// and g in the kernel, the cost is Σ h log(h/g) - h + g, and each row moves in
// proportion to (h-g) √g.
func (x *machine) diverge(rate float64) (cost float64) {
	for _, s := range x.shares {
		root := 1 / (1 + x.squared[s.neuron]/x.reach)
		cost += s.weight * (math.Log(s.weight/(root*root)) - 1)
		x.move(s.neuron, rate*s.weight*root)
	}
	const cutoff = 8.5 // where g is as low as the faintest weight
	next := func(from int) int { return kernel.NextBelow(x.squared, from, cutoff*x.reach) }
	for row := next(0); row < len(x.squared); row = next(row + 1) {
		root := 1 / (1 + x.squared[row]/x.reach)
		cost += root * root
		x.move(row, -rate*root*root*root)
	}
	return cost
}
