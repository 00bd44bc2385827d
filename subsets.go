package skeleton

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors/sample"
)

const (
	// Up to smallInput rows, all take part. Beyond that, subsets start at
	// firstSubset rows and grow by subsetGrowth until more rows show nothing new.
	smallInput, firstSubset, subsetGrowth = 32_000, 3_000, 4
	// Growth stops at largestSubset, which bounds time and memory.
	largestSubset = 3_072_000
	// Two skeletons are the same if their lengths are within this share.
	sameLength = 0.05
	// One that is thick along thickShare of its length, and has grown by under
	// textureGrowth, would gain only the texture of its surface from more rows.
	thickShare, textureGrowth = 0.8, 0.4
)

// sketchSubsets runs the stages on as many rows of space as its shape needs.
func (c *config) sketchSubsets(ctx context.Context, space metric.Space) (*sketch, error) {
	if c.subset.given {
		return c.sketchSubset(ctx, &source{Stages: Stages{Space: space}}, c.subset.value, c.subset.value >= space.Len())
	}
	// A radius is meant for the rows as they are, and so is a k that would join a whole subset.
	if space.Len() <= smallInput || c.radius.given || c.k.value >= firstSubset {
		return c.sketchSubset(ctx, &source{Stages: Stages{Space: space}}, space.Len(), true)
	}
	// The rows are chosen at the default detail, so that Resimplify and Extract agree.
	standard := *c
	standard.detail, standard.simplify = setting[float64]{}, setting[float64]{}
	d, err := standard.growSubsets(ctx, space)
	if err != nil || !c.detail.given && !c.simplify.given {
		return d, err
	}
	return c.sketchReeb(ctx, &d.source)
}

func (c *config) growSubsets(ctx context.Context, space metric.Space) (*sketch, error) {
	n, src := space.Len(), source{Stages: Stages{Space: space}}
	var coarser *outline
	detailed := false // the thick parts are known to hold more than texture
	for size := firstSubset; ; size *= subsetGrowth {
		if 2*size > n {
			size = n
		}
		// A lattice is used whole, so it need only be looked for once.
		finer, err := c.sketchSubset(ctx, &src, size, coarser == nil && n <= largestSubset)
		if coarser != nil && errors.Is(err, metric.ErrTooLarge) {
			return nil, fmt.Errorf("the skeleton still changes at %d rows; to stop there, give that as the subset: %w", coarser.rows, err)
		}
		if err != nil || src.Sample.Drawn == n || size >= largestSubset {
			return finer, err
		}
		if coarser != nil && finer.settles(coarser, detailed) {
			if err := c.project(ctx, finer); err != nil {
				return nil, err
			}
			// Subsets that are all too thin to show something agree with one another.
			if detailed, err = c.hidesFineShapes(ctx, finer); err != nil {
				return nil, err
			}
			if !detailed {
				if faint, err := c.hidesFaintShapes(ctx, finer); !faint {
					return finer, err
				}
			}
		}
		coarser = finer.outline()
	}
}

func (c *config) sketchSubset(ctx context.Context, src *source, size int, tryLattice bool) (_ *sketch, err error) {
	c.begin(StageNeighbors)
	opts := []sample.Option{
		sample.WithSize(size), sample.WithK(c.k.value), sample.WithRadius(c.radius.value),
		sample.WithSeed(c.seed), sample.WithWorkers(c.workers), sample.WithMemoryLimit(c.memoryLimit),
	}
	if !tryLattice {
		opts = append(opts, sample.WithoutLattice())
	}
	src.Sample, src.Reeb = nil, nil // those of the last subset can go
	if src.Sample, err = sample.New(ctx, src.Space, opts...); err != nil {
		return nil, err
	}
	return c.sketchSample(ctx, src)
}

// An outline is what is remembered of a sketch, to compare the next with.
type outline struct {
	census
	rows   int
	length float64
}

func (d *sketch) outline() *outline {
	g := d.curves()
	return &outline{g.census(), d.Sample.Drawn, g.totalLength()}
}

// settles reports whether d is so like a coarser sketch that more rows would add nothing.
func (d *sketch) settles(before *outline, detailed bool) bool {
	after := d.outline()
	growth := math.Abs(after.length/before.length - 1)
	return before.census == after.census && !(growth > sameLength) || !detailed && d.Thick >= thickShare && growth < textureGrowth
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
