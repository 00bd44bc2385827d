package sample

import (
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/quantile"
	"github.com/skeleton/skeleton/internal/unionfind"
	"github.com/skeleton/skeleton/metric"
)

const (
	// latticeReach, in steps, lies between the diagonal of a voxel (√3) and two
	// steps. Joining at that distance gives exactly the components and holes
	// of an image.
	latticeReach = 1.8
	// tie is the relative difference under which two distances are equal. It
	// allows for coordinates that were rounded to a few decimals.
	tie = 2e-3
	// On a lattice at least this share of points has a neighbour at one step,
	// and no close one that is off the grid.
	regularShare = 0.8
	// If more than raggedShare of the sites between two points is vacant, and
	// more than fewVacancies, small holes are noise. If more than vacantShare
	// is, the lattice was filled at random and does not even hold together.
	raggedShare, vacantShare = 0.03, 0.2
	fewVacancies             = 20
	// If more than this share of sites has other than the usual number of copies, they
	// are measurements that were rounded, and any vacancy is chance. Pixels are all alike.
	unevenShare = 0.2
	// If more than this share of points lists a point of another component,
	// the steps join only the rows or slices of a coarser grid.
	slicedShare = 0.5
)

func equal(a, b float64) bool { return math.Abs(a-b) <= tie*b }

// hasTies reports whether most of a few rows have two neighbours at the same
// least distance, as on a lattice. It scans the space once for each.
func hasTies(space metric.Space) bool {
	const probes = 3
	n, votes := space.Len(), 0
	for probe := range probes {
		row, first, second := n*(2*probe+1)/(2*probes), math.Inf(1), math.Inf(1)
		for j := range n {
			if d := space.Distance(row, j); d < second && d > 0 {
				first, second = min(first, d), max(first, d)
			}
		}
		// Rounding is allowed for less here, where a tie by chance costs time.
		if second-first <= tie/20*first {
			votes++
		} else if probe-votes >= probes/2 {
			return false
		}
	}
	return true
}

// A lattice is a regular grid that the cloud fills.
type lattice struct {
	step   float64
	ragged bool
}

func (c *cloud) findLattice() (l lattice, ok bool) {
	n := len(c.rows)
	if c.lists.K < 2 {
		return l, false
	}
	closest := c.reach(1)
	step := quantile.Median(closest)
	regular := where(n, func(i int32) bool { return equal(closest[i], step) })
	if float64(len(regular)) < regularShare*float64(n) {
		return l, false
	}
	sets := c.groups(func(distances []float64) int {
		count, _ := slices.BinarySearch(distances, latticeReach*step)
		return count
	})
	vacant, between, sliced, askew := 0, 0, 0, 0
	stride := 1 + n/4096
	for i := 0; i < n; i += stride {
		v, b := c.vacancies(i, step)
		vacant, between = vacant+v, between+b
		_, distances := c.lists.Row(i)
		if slices.ContainsFunc(distances, func(d float64) bool {
			return d < latticeReach*step && !equal(d, step) && !equal(d, math.Sqrt2*step) && !equal(d, math.Sqrt(3)*step)
		}) {
			askew += stride
		}
		if isSliced(c, sets, i) {
			sliced += stride
		}
	}
	if vacant > 0 && c.repeatsUnevenly() {
		return l, false
	}
	over := func(share float64) bool { return vacant > 2*fewVacancies && float64(vacant) > share*float64(between) }
	return lattice{step, over(raggedShare)}, !over(vacantShare) && float64(askew) <= (1-regularShare)*float64(n) && float64(sliced) <= slicedShare*float64(n)
}

func (c *cloud) repeatsUnevenly() bool {
	counts := c.counts()
	usual := quantile.Median(counts)
	uneven := where(len(counts), func(i int32) bool { return counts[i] != usual })
	return float64(len(uneven)) > unevenShare*float64(len(counts))
}

func isSliced(c *cloud, sets unionfind.Sets, i int) bool {
	near, _ := c.lists.Row(i)
	// In a small drawing the lists reach across all of it.
	near = near[:min(len(near), len(c.rows)/8)]
	return slices.ContainsFunc(near, func(j int32) bool { return sets.Find(j) != sets.Find(int32(i)) })
}

// vacancies counts the points two steps from member i, and how many of them
// have no point half way.
func (c *cloud) vacancies(i int, step float64) (vacant, between int) {
	near, distances := c.lists.Row(i)
	adjacent, _ := slices.BinarySearch(distances, step*(1+tie))
	for e, j := range near {
		if !equal(distances[e], 2*step) {
			continue
		}
		between++
		if !slices.ContainsFunc(near[:adjacent], func(m int32) bool { return equal(c.space.Distance(int(m), int(j)), step) }) {
			vacant++
		}
	}
	return vacant, between
}

func (c *cloud) joinLattice(ctx context.Context, l lattice) (*Sample, error) {
	reach := latticeReach * l.step
	if points, ok := c.space.(*metric.Points); ok && points.Metric() == metric.Manhattan {
		reach = 2 * l.step * (1 + tie) // the diagonal of a pixel
	}
	s, err := c.joinWithin(ctx, reach)
	if err != nil {
		return nil, err
	}
	// A speck has no more points than one of them can have neighbours in the plane.
	spacing, speck := l.step, 8
	if s.Lattice = !l.ragged; l.ragged {
		spacing, speck = reach, 3*mostNeighbors
	}
	for v := range s.Spacing {
		s.Spacing[v], s.Blur[v] = spacing, 0
	}
	return withoutStrays(ctx, s, speck)
}
