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
	// A finer skeleton that stays inside a coarser one shows only the texture of
	// its surface, unless it is this much longer.
	textureLength = 1.5
	// An arc of this significance is beyond doubt.
	clearSignificance = 2
)

// sketchSubsets runs the stages on as many rows of space as its shape needs.
func (c *config) sketchSubsets(ctx context.Context, space metric.Space) (*sketch, error) {
	n, size := space.Len(), firstSubset
	// A radius or a threshold is meant for the rows as they are.
	if n <= smallInput || c.radius.given || c.simplify.given {
		size = n
	}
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
		if err != nil {
			return nil, err
		}
		if coarser != nil {
			if settled, err := settle(coarser, finer); settled != nil || err != nil {
				return settled, err
			}
		}
		if s.Drawn == n || size >= largestSubset {
			return finer, nil
		}
		coarser = finer
	}
}

// settle returns the sketch to keep, or nil if the finer one shows something new.
func settle(coarser, finer *sketch) (*sketch, error) {
	before, after := coarser.curves(), finer.curves()
	growth := after.totalLength() / before.totalLength()
	if before.census() == after.census() && !(math.Abs(growth-1) > sameLength) {
		return finer, nil
	}
	if coarser.Sample.Drawn <= firstSubset || !(growth < textureLength) || !coarser.faithful {
		return nil, nil
	}
	projector, err := before.Projector()
	if err != nil {
		return nil, err
	}
	for _, arc := range after.Arcs {
		if arc.Significance < clearSignificance {
			continue
		}
		for _, vertex := range arc.Path {
			p, err := projector.Project(vertex)
			if err != nil {
				return nil, err
			}
			if p.Distance > outlierRadii*before.roughRadius(p.Place) {
				return nil, nil
			}
		}
	}
	return coarser, nil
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
