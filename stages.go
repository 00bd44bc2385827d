package skeleton

import (
	"context"
	"fmt"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
	"github.com/skeleton/skeleton/neighbors/sample"
	"github.com/skeleton/skeleton/reeb"
)

// Stages are the results of a pipeline, up to its Reeb graph.
type Stages struct {
	// Space is the input. It is nil if the input was a graph.
	Space metric.Space
	// Sample is from [sample.New], or from [sample.FromGraph] for any other
	// neighbour graph or complex.
	Sample *sample.Sample
	// Bases is from [reeb.Heights]. It is nil if the heights are not geodesic distances.
	Bases []int32
	// Reeb is the Reeb graph on the vertices of Sample, before simplification.
	Reeb *reeb.Graph
	// Links is from [reeb.Repair], if that was run.
	Links []neighbors.Edge
}

// A source is all that a skeleton is drawn from.
type source struct {
	Stages
	coordinates // filled in when first needed
	// embedded is the input under WithEmbedding, or nil.
	embedded *embed.Result
	// skipped holds the argument of each call to InsertRows.
	skipped [][]int
	// ridge is the bandwidth of WithRidge, or 0.
	ridge float64
	// unmoved is the input if Space is its ridges, and otherwise nil.
	unmoved *metric.Points
}

// row returns the input row of vertex v.
func (s *Stages) row(v int32) int {
	if s.Sample.Rows == nil {
		return int(v)
	}
	return int(s.Sample.Rows[v])
}

func (s *Stages) rows() int {
	if s.Space == nil {
		return s.Sample.Graph.Len()
	}
	return s.Space.Len()
}

// NewGraph turns the results of a custom pipeline into a skeleton, as [Extract]
// does with its own. Simplified is stages.Reeb after persistence.Simplify or
// persistence.Denoise. Pass the options that describe that step: WithSimplify,
// WithDetail or neither, and WithPlain to draw the arcs as published. Options
// for earlier stages are refused. The stages must not be changed afterwards.
func NewGraph(ctx context.Context, stages Stages, simplified *reeb.Graph, opts ...Option) (*Graph, error) {
	if err := stages.check(simplified); err != nil {
		return nil, err
	}
	c := newConfig(opts)
	if err := c.checkLate(stages.rows()); err != nil {
		return nil, err
	}
	sketch, err := c.draw(ctx, &source{Stages: stages}, simplified)
	if err != nil {
		return nil, err
	}
	return c.finish(ctx, sketch)
}

func (s *Stages) check(simplified *reeb.Graph) error {
	if err := s.Sample.Validate(s.Space); err != nil {
		return err
	}
	n := s.Sample.Graph.Len()
	if s.Space == nil && s.Sample.Rows != nil {
		return fmt.Errorf("%w: the sample picks rows of a space; pass that space", metric.ErrShape)
	}
	for _, g := range []*reeb.Graph{s.Reeb, simplified} {
		if err := g.Validate(); err != nil {
			return err
		}
		if len(g.Height) != n {
			return fmt.Errorf("%w: a Reeb graph has %d vertices and the sample %d", metric.ErrShape, len(g.Height), n)
		}
	}
	var vertices []int
	for _, base := range s.Bases {
		vertices = append(vertices, int(base))
	}
	for _, link := range s.Links {
		vertices = append(vertices, link.From, link.To)
	}
	for _, v := range vertices {
		if v < 0 || v >= n {
			return fmt.Errorf("%w: a base or link names vertex %d, and there are %d", metric.ErrRange, v, n)
		}
	}
	return nil
}

// checkLate is like check, for when the Reeb graph is already made.
func (c *config) checkLate(n int) error {
	if c.k.given || c.subset.given || c.radius.given || c.function.given || len(c.bases) > 0 || c.repair != 0 || c.ridge.given {
		return fmt.Errorf("%w: ridges, neighbours, heights and repair are settled once the Reeb graph is made; extract again to change them", metric.ErrOption)
	}
	return c.check(n)
}
