package sample

import (
	"context"
	"math"

	"github.com/skeleton/skeleton/internal/quantile"
	"github.com/skeleton/skeleton/internal/unionfind"
	"github.com/skeleton/skeleton/neighbors"
)

const (
	// With mostNeighbors, random sampling breaks a curve about once in a
	// million points, and the holes it leaves in a sheet are small.
	mostNeighbors = 14
	// With fewer than fewestNeighbors a curve has no triangles to spare.
	fewestNeighbors = 3
	// A component is a stray only if it holds under this share of the points.
	strayShare = 0.02
)

// chooseK returns the number of neighbours to join. If even the largest piece is
// small, its features have few points, which many neighbours would jump over.
// It then gets only a margin over the number at which the components settle.
func (c *cloud) chooseK(largest int) int {
	n := len(c.rows)
	k := max(fewestNeighbors, int(math.Sqrt(float64(largest))/3))
	if k >= mostNeighbors {
		return mostNeighbors
	}
	sets := unionfind.New(n)
	components := []int{n} // for each number of neighbours
	for e := range c.lists.K {
		count := components[e]
		for i := range n {
			if sets.Union(int32(i), c.lists.Index[i*c.lists.K+e]) {
				count--
			}
		}
		components = append(components, count)
	}
	settled := 1
	for 2*settled+1 <= c.lists.K && components[settled] > components[2*settled+1] {
		settled++
	}
	return min(mostNeighbors, max(k, (3*settled+1)/2))
}

// largestPiece returns the size of the largest component at mostNeighbors.
func (c *cloud) largestPiece() (size int) {
	pieces := c.pieces(mostNeighbors)
	for i := range pieces {
		size = max(size, pieces.Size(int32(i)))
	}
	return size
}

func (c *cloud) joinNearest(ctx context.Context) (_ *Sample, err error) {
	k, largest := c.k, c.largestPiece()
	if k == 0 {
		k = max(c.chooseK(largest), c.leastK)
	}
	k = min(k, c.lists.K)
	reach := c.reach(k)
	s := c.measure(reach, largest)
	s.K, s.Radius = k, quantile.Median(reach)
	if s.Graph, err = c.lists.GraphOfFirst(ctx, k); err != nil {
		return nil, err
	}
	if c.k == 0 {
		if err := c.bridge(ctx, s, reach); err != nil {
			return nil, err
		}
	}
	c.lists = nil
	return withoutStrays(ctx, s, 3*k)
}

func (c *cloud) joinWithin(ctx context.Context, radius float64) (s *Sample, err error) {
	reach := c.reach(mostNeighbors)
	for i := range reach {
		reach[i] = min(reach[i], radius)
	}
	s = c.measure(reach, len(reach))
	s.Radius, c.lists = radius, nil
	s.Graph, err = neighbors.Radius(ctx, c.space, radius, c.searchOptions()...)
	return s, err
}

// measure returns a sample without its graph, given how far each member's edges
// reach and the size of the largest piece.
func (c *cloud) measure(reach []float64, largest int) *Sample {
	s := &Sample{Rows: c.rows, Drawn: c.drawn, Automatic: c.k == 0 && c.radius == 0, Spacing: make([]float64, len(reach)), Blur: c.reach(1)}
	// The largest gap that chance leaves among n points grows as √(log n).
	const manyPoints = 5000
	few := math.Sqrt(min(1, math.Log(float64(largest+1))/math.Log(manyPoints)))
	for i, r := range reach {
		// Where all neighbours are equally far, the blur must not swallow the spacing.
		s.Blur[i] = min(s.Blur[i], 0.92*r)
		s.Spacing[i] = few * math.Sqrt(r*r-s.Blur[i]*s.Blur[i])
	}
	return s
}

// withoutStrays removes the components of at most size vertices that hold a
// tiny share of the sample, unless most of it is in such components.
func withoutStrays(ctx context.Context, s *Sample, size int) (*Sample, error) {
	n := s.Graph.Len()
	labels, count := s.Graph.Components()
	sizes := make([]int, count)
	for _, label := range labels {
		sizes[label]++
	}
	size = min(size, int(strayShare*float64(n)))
	kept := where(n, func(v int32) bool { return sizes[labels[v]] > size })
	if len(kept) == n || 2*len(kept) < n {
		return s, nil
	}
	var err error
	s.Rows, s.Spacing, s.Blur = pick(s.Rows, kept), pick(s.Spacing, kept), pick(s.Blur, kept)
	s.Graph, err = s.Graph.Subgraph(ctx, kept)
	return s, err
}
