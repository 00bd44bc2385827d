package skeleton

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/metric"
)

// Embedding returns the rows that were extracted, as embedded by WithEmbedding.
// It is nil without that option, and for a skeleton that was loaded from a file.
func (g *Graph) Embedding() *embed.Result {
	if g == nil || g.source == nil {
		return nil
	}
	return g.source.embedded
}

// carry embeds the input if that was asked for, and takes the curves of g along.
func (c *config) carry(ctx context.Context, g *Graph, src *source) (err error) {
	input := cmp.Or(src.unmoved, src.points)
	if c.embedding != nil {
		var space metric.Space = input
		if !g.Params.Coordinates && src.Space != nil {
			space = src.Space
		}
		if src.embedded, err = c.embedding.Embed(ctx, space); err != nil {
			return err
		}
		if src.embedded == nil || src.embedded.Points.Len() != input.Len() {
			return fmt.Errorf("%w: the embedding method must return a point for each of the %d rows", metric.ErrShape, input.Len())
		}
	}
	if src.embedded == nil {
		return nil
	}
	var vertices [][]float64
	for _, node := range g.Nodes {
		vertices = append(vertices, node.Position)
	}
	for _, arc := range g.Arcs {
		vertices = append(vertices, arc.Path...)
	}
	curves, err := metric.NewPoints(vertices)
	if err != nil {
		return err
	}
	carried, err := embed.Interpolate(ctx, input, src.embedded.Points, curves, embed.Settings{Workers: c.workers, MemoryLimit: c.memoryLimit})
	if err != nil {
		return err
	}
	for i := range vertices {
		vertices[i] = slices.Clone(carried.Row(i))
	}
	for i := range g.Nodes {
		g.Nodes[i].Embedded, vertices = vertices[0], vertices[1:]
	}
	for i := range g.Arcs {
		n := len(g.Arcs[i].Path)
		g.Arcs[i].Embedded, vertices = vertices[:n:n], vertices[n:]
	}
	return nil
}
