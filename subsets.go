package skeleton

import (
	"context"
	"math"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors/sample"
)

const (
	// Up to smallInput rows, all take part. Beyond that, subsets start at
	// firstSubset rows and grow by subsetGrowth until more rows show nothing new.
	smallInput, firstSubset, subsetGrowth = 32_000, 3_000, 4
	// No subset grows past largestSubset, which bounds time and memory.
	largestSubset = 3_072_000
	// Two skeletons are the same if their lengths are within this share.
	sameLength = 0.05
	// One that is thick along thickShare of its length, and has grown by under
	// textureGrowth, would gain only the texture of its surface from more rows.
	thickShare, textureGrowth = 0.8, 0.25
)

// sketchSubsets runs the stages on as many rows of space as its shape needs.
func (c *config) sketchSubsets(ctx context.Context, space metric.Space) (*sketch, error) {
	// A radius is meant for the rows as they are.
	if space.Len() <= smallInput || c.radius.given {
		return c.growSubsets(ctx, space, space.Len())
	}
	// The rows are chosen at the default detail, so that Resimplify and Extract agree.
	standard := *c
	standard.detail, standard.simplify = setting[float64]{}, setting[float64]{}
	d, err := standard.growSubsets(ctx, space, firstSubset)
	if err != nil || !c.detail.given && !c.simplify.given {
		return d, err
	}
	return c.sketchReeb(ctx, &d.source)
}

func (c *config) growSubsets(ctx context.Context, space metric.Space, size int) (*sketch, error) {
	n := space.Len()
	src := source{Stages: Stages{Space: space}}
	for coarser := (*sketch)(nil); ; size *= subsetGrowth {
		if 2*size > n {
			size = n
		}
		c.begin(StageNeighbors)
		s, err := sample.New(ctx, space, sample.WithSize(size), sample.WithK(c.k.value), sample.WithRadius(c.radius.value),
			sample.WithSeed(c.seed), sample.WithWorkers(c.workers), sample.WithMemoryLimit(c.memoryLimit))
		if err != nil {
			return nil, err
		}
		src.Sample = s
		finer, err := c.sketchSample(ctx, &src)
		if err != nil || s.Drawn == n || size >= largestSubset || coarser != nil && finer.settles(coarser) {
			return finer, err
		}
		coarser = finer
	}
}

// settles reports whether d is so like a coarser sketch that more rows would add nothing.
func (d *sketch) settles(coarser *sketch) bool {
	before, after := coarser.curves(), d.curves()
	growth := math.Abs(after.totalLength()/before.totalLength() - 1)
	return before.census() == after.census() && !(growth > sameLength) || d.Thick >= thickShare && growth < textureGrowth
}

type census struct{ components, loops, tips int }

func (g *Graph) census() (c census) {
	c.components, c.loops = g.Betti()
	for _, degree := range g.Degrees() {
		if degree == 1 {
			c.tips++
		}
	}
	return c
}

func (g *Graph) totalLength() (length float64) {
	for _, arc := range g.Arcs {
		length += arc.Length
	}
	return length
}
