package som

import (
	"math"
	"slices"
)

// A grid has a number of neurons along each axis. Neurons are numbered with the
// first axis changing fastest.
type grid []int

func (g grid) size() int {
	size := 1
	for _, side := range g {
		size *= side
	}
	return size
}

// position appends the coordinates of a neuron.
func (g grid) position(dst []int, neuron int) []int {
	for _, side := range g {
		dst, neuron = append(dst, neuron%side), neuron/side
	}
	return dst
}

// along calls visit, for each axis, with the neurons before and after one. At an
// edge of the grid, that is the neuron itself.
func (g grid) along(neuron int, visit func(axis, at, before, after int)) {
	stride := 1
	for axis, side := range g {
		at := neuron / stride % side
		visit(axis, at, neuron-stride*min(1, at), neuron+stride*min(1, side-1-at))
		stride *= side
	}
}

// touch reports whether two neurons share a side or a corner.
func (g grid) touch(a, b int) bool {
	for _, side := range g {
		if gap := a%side - b%side; gap < -1 || gap > 1 {
			return false
		}
		a, b = a/side, b/side
	}
	return true
}

// A bell holds a Gaussian at distances 0, 1, 2 and so on.
type bell []float64

// set fills b out to so many widths, or to the far end of g.
func (b *bell) set(g grid, width, widths float64) {
	*b = (*b)[:0]
	for d := range int(min(widths*width, float64(slices.Max(g)))) + 1 {
		z := float64(d) / width
		*b = append(*b, math.Exp(-z*z/2))
	}
}

// A share is how strongly a neuron is drawn along with the winner.
type share struct {
	neuron int
	weight float64
}

// faintest is the least weight in a neighbourhood that counts, at 3 widths.
const faintest = 0.011

// around returns the neighbourhood of a winner, in the storage of shares.
func (g grid) around(shares []share, winner int, b bell) []share {
	shares = append(shares[:0], share{winner, 1})
	stride := 1
	for _, side := range g {
		at := winner / stride % side
		for _, s := range shares {
			for d := 1; d < len(b) && s.weight*b[d] >= faintest; d++ {
				if at-d >= 0 {
					shares = append(shares, share{s.neuron - d*stride, s.weight * b[d]})
				}
				if at+d < side {
					shares = append(shares, share{s.neuron + d*stride, s.weight * b[d]})
				}
			}
		}
		stride *= side
	}
	return shares
}
