package skeleton

import (
	"context"
	"fmt"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
	"github.com/skeleton/skeleton/neighbors/sample"
)

// Extract returns the skeleton of points, one in each row. With no options,
// everything is chosen from the data.
func Extract[C metric.Coordinates](points C, opts ...Option) (*Graph, error) {
	p, err := metric.NewPoints(points)
	if err != nil {
		return nil, err
	}
	return ExtractSpace(context.Background(), p, opts...)
}

// ExtractSpace is like [Extract] for any space: points under any metric, a
// distance matrix or a distance function. It stops early if ctx is done.
func ExtractSpace(ctx context.Context, space metric.Space, opts ...Option) (*Graph, error) {
	if err := metric.Check(space); err != nil {
		return nil, err
	}
	c := newConfig(opts)
	if err := c.check(space.Len()); err != nil {
		return nil, err
	}
	if err := checkExtent(ctx, space); err != nil {
		return nil, err
	}
	space, err := c.onRidges(ctx, space)
	if err != nil {
		return nil, err
	}
	sketch, err := c.sketchSpace(ctx, space)
	if err != nil {
		return nil, err
	}
	return c.finish(ctx, sketch)
}

// ExtractGraph is like [ExtractSpace] for a proximity graph that is already
// made. Each of its vertices is a row.
func ExtractGraph(ctx context.Context, graph *neighbors.Graph, opts ...Option) (*Graph, error) {
	if graph.Len() == 0 {
		return nil, metric.Check(nil)
	}
	c := newConfig(opts)
	if err := c.check(graph.Len()); err != nil {
		return nil, err
	}
	if c.k.given || c.radius.given || c.subset.given {
		return nil, fmt.Errorf("%w: a graph already has its neighbours; leave out k, the radius and the subset", metric.ErrOption)
	}
	if c.repair > 0 {
		return nil, fmt.Errorf("%w: repair needs distances across gaps, which a graph lacks; add the missing edges instead", metric.ErrOption)
	}
	if err := checkLengths(graph); err != nil {
		return nil, err
	}
	sketch, err := c.sketchSample(ctx, &source{Stages: Stages{Sample: sample.FromGraph(graph)}})
	if err != nil {
		return nil, err
	}
	return c.finish(ctx, sketch)
}
