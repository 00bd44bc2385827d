package skeleton

import (
	"context"
	"errors"
	"fmt"
)

// ErrNoSource is returned by [Graph.Resimplify] for a skeleton that was loaded
// or built by hand, and so lacks the Reeb graph that it came from.
var ErrNoSource = errors.New("the skeleton does not hold its Reeb graph")

// Resimplify returns the skeleton at another level of detail, without repeating
// neighbour search or the Reeb sweep. Give it WithDetail or WithSimplify; with
// neither, the choice is as for Extract. The other settings of g stay unless an
// option overrides them, and options for earlier stages are refused.
//
// It starts again from the Reeb graph, so branches pruned since come back.
func (g *Graph) Resimplify(ctx context.Context, opts ...Option) (*Graph, error) {
	if g == nil || g.source == nil {
		return nil, fmt.Errorf("%w; prune it, or extract it again", ErrNoSource)
	}
	src := *g.source
	c := newConfig(append([]Option{func(c *config) {
		c.plain, c.tree, c.seed, c.smoothing = g.Params.Plain, g.Params.Tree, g.Params.Seed, given(g.Params.Smoothing)
		c.principalArcs = g.Params.PrincipalArcs
	}}, opts...))
	if err := c.checkLate(src.rows()); err != nil {
		return nil, err
	}
	c.repair = g.Params.Repair
	sketch, err := c.sketchReeb(ctx, &src)
	if err != nil {
		return nil, err
	}
	return c.finish(ctx, sketch)
}
