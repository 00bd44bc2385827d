package sample

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// A Sample is a neighbour graph on some rows of a space, with its local scale.
type Sample struct {
	// Rows gives the row of each vertex. It is nil if vertex i is row i.
	Rows  []int32
	Graph *neighbors.Graph
	// Drawn is how many rows were looked at, before duplicates and outliers went.
	Drawn int
	// Spacing is, for each vertex, the size of the gaps that sampling leaves
	// around it by chance.
	Spacing []float64
	// Blur is, for each vertex, the distance that noise in many dimensions
	// puts between any two points. It adds to true distances in quadrature.
	Blur []float64
	// K is the number of neighbours joined, or 0 if a radius was used.
	K int
	// Radius is the radius used or, with K, the median distance to the Kth neighbour.
	Radius float64
	// Automatic reports that the scale was chosen from the data.
	Automatic bool
	// Lattice reports that the points lie on a regular grid, where no gap is
	// due to chance.
	Lattice bool
}

// listed is how many neighbours are looked up. It leaves some to spare beyond
// mostNeighbors, for those that turn out to be outliers.
const listed = 20

// A cloud is a subset of a space, with the nearest neighbours of its members.
type cloud struct {
	config
	whole  metric.Space
	leastK int // the neighbours needed to reach across scan lines
	drawn  int
	rows   []int32
	space  metric.Space     // the subset
	lists  *neighbors.Lists // the bulk of the memory, so let go as early as can be
	// repeats counts the further exact copies of the rows that have any.
	repeats map[int32]int
}

// New chooses the rows of space that take part in a skeleton and joins them.
// With no options, the result does not depend on the units of the data.
func New(ctx context.Context, space metric.Space, opts ...Option) (*Sample, error) {
	if err := metric.Check(space); err != nil {
		return nil, err
	}
	return gauge.Watch(ctx, space, func(ctx context.Context, space metric.Space) (*Sample, error) {
		return (&cloud{config: newConfig(opts), whole: space}).sample(ctx)
	})
}

func (c *cloud) sample(ctx context.Context) (*Sample, error) {
	space := c.whole
	size := space.Len()
	if c.size > 0 {
		size = min(size, c.size)
	}
	if err := c.check(size); err != nil {
		return nil, err
	}
	if err := c.checkRadius(ctx, size); err != nil {
		return nil, err
	}
	if c.k == 0 && c.radius == 0 && !c.irregular && (size == space.Len() || hasTies(space)) {
		if err := c.draw(ctx, space.Len()); err != nil {
			return nil, err
		}
		if l, ok := c.findLattice(); ok {
			return c.joinLattice(ctx, l)
		}
	}
	if c.drawn != size {
		if err := c.draw(ctx, size); err != nil {
			return nil, err
		}
	}
	if err := c.dropOutliers(ctx); err != nil {
		return nil, err
	}
	if c.radius > 0 {
		s, err := c.joinWithin(ctx, c.radius)
		if err != nil {
			return nil, err
		}
		return withoutStrays(ctx, s, 3*mostNeighbors)
	}
	return c.joinNearest(ctx)
}

// search makes the cloud hold the given rows of the whole space.
func (c *cloud) search(ctx context.Context, rows []int32) (err error) {
	c.rows, c.space, c.lists = rows, metric.Subset(c.whole, rows), nil
	c.lists, err = c.nearest(ctx, c.space, max(listed, c.k, c.leastK))
	return err
}

func (c *cloud) nearest(ctx context.Context, space metric.Space, k int) (*neighbors.Lists, error) {
	return neighbors.Nearest(ctx, space, k, append(c.searchOptions(), neighbors.WithApproximation())...)
}

// keep narrows the cloud to the members that pass.
func (c *cloud) keep(ctx context.Context, pass func(i int32) bool) error {
	members := where(len(c.rows), pass)
	if len(members) == len(c.rows) {
		return ctx.Err()
	}
	return c.search(ctx, pick(c.rows, members))
}

// reach returns each member's distance to its kth neighbour, or to its last.
func (c *cloud) reach(k int) []float64 {
	reach := make([]float64, len(c.rows))
	if k = min(k, c.lists.K); k > 0 {
		for i := range reach {
			reach[i] = c.lists.Distance[i*c.lists.K+k-1]
		}
	}
	return reach
}

// where returns the indices below n that pass.
func where(n int, pass func(i int32) bool) []int32 {
	var indices []int32
	for i := range int32(n) {
		if pass(i) {
			indices = append(indices, i)
		}
	}
	return indices
}

func pick[T any](values []T, indices []int32) []T {
	picked := make([]T, len(indices))
	for i, index := range indices {
		picked[i] = values[index]
	}
	return picked
}

// Rise returns, for each vertex, how much height changes over one step of the
// sampling around it. It turns the sample's scale into the units of any function.
// It is nil unless s is valid and there is a height for each vertex.
func (s *Sample) Rise(height []float64) []float64 {
	if s.Validate(nil) != nil || len(height) != s.Graph.Len() {
		return nil
	}
	rise := make([]float64, s.Graph.Len())
	for v := range rise {
		slope, greatest, lengths := 0.0, 0.0, s.Graph.Lengths(v)
		for e, u := range s.Graph.Neighbors(v) {
			change := math.Abs(height[u] - height[v])
			if change > slope*lengths[e] && lengths[e] > 0 {
				slope = change / lengths[e]
			}
			if change > greatest {
				greatest = change
			}
		}
		// A function that jumps is steep across a short edge, but rises no more for that.
		rise[v] = min(slope*math.Sqrt(s.Spacing[v]*s.Spacing[v]+s.Blur[v]*s.Blur[v]), 2*greatest)
	}
	return rise
}

// Validate returns an error unless the parts of s agree with each other and,
// if it is not nil, with the space that s was made from.
func (s *Sample) Validate(space metric.Space) error {
	if s == nil || s.Graph.Len() == 0 {
		return metric.Check(nil)
	}
	n := s.Graph.Len()
	if len(s.Spacing) != n || len(s.Blur) != n || s.Rows != nil && len(s.Rows) != n {
		return fmt.Errorf("%w: the sample's lists do not all have an entry for each of its %d vertices", metric.ErrShape, n)
	}
	if space == nil {
		return nil
	}
	outside := func(row int32) bool { return row < 0 || int(row) >= space.Len() }
	if s.Rows == nil && n != space.Len() || slices.ContainsFunc(s.Rows, outside) {
		return fmt.Errorf("%w: the sample was not made from this space of %d rows", metric.ErrShape, space.Len())
	}
	return nil
}
