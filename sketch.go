package skeleton

import (
	"context"

	"github.com/skeleton/skeleton/embed/arcs"
	"github.com/skeleton/skeleton/reeb"
)

// levelSetSmoothing is the default for arcs that are not fitted. It takes the
// zigzag out of the centroids and rounds a corner by about one of them.
const levelSetSmoothing = 4

// A sketch is a skeleton that is drawn, but whose rows are not placed yet.
type sketch struct {
	source
	arcs.Layout
	simplified *reeb.Graph
	smoothing  int
	// projections, of each row onto fitted curves, are filled in when first needed.
	projections []Projection
}

func (c *config) draw(ctx context.Context, src *source, simplified *reeb.Graph) (*sketch, error) {
	c.begin(StageArcs)
	if err := c.locate(ctx, src); err != nil {
		return nil, err
	}
	chains, err := wholeChains(simplified)
	if err != nil {
		return nil, err
	}
	drawing, err := arcs.Trace(ctx, src.vertexPoints(), src.Sample, simplified.Height, chains, c.workers)
	if err != nil {
		return nil, err
	}
	if !src.faithful && src.Bases != nil {
		if err := drawing.UseGeodesics(ctx); err != nil {
			return nil, err
		}
	}
	pruning := arcs.Pruning{Mend: src.Sample.Automatic && len(src.Links) == 0}
	// Persistence keeps the extremes of a component, even on stubs under the threshold.
	switch {
	case c.automatic():
		pruning.Detail = c.detail.or(1)
	case src.Bases != nil:
		pruning.Length = c.simplify.value
	default:
		pruning.Span = c.simplify.value
	}
	smoothing := c.smoothing.or(levelSetSmoothing)
	switch {
	case c.plain:
	case src.faithful:
		smoothing, err = c.smoothing.value, drawing.Fit(ctx, pruning)
	default:
		err = drawing.Tidy(ctx, pruning)
	}
	if err != nil {
		return nil, err
	}
	if err := drawing.Smooth(ctx, smoothing); err != nil {
		return nil, err
	}
	layout, err := drawing.Layout(ctx)
	return &sketch{source: *src, Layout: layout, simplified: simplified, smoothing: smoothing}, err
}

// wholeChains lists the vertices of each arc of g, with both its ends.
func wholeChains(g *reeb.Graph) ([][]int32, error) {
	cut, err := g.Chains()
	if err != nil {
		return nil, err
	}
	chains := make([][]int32, len(cut.Arcs))
	flat := make([]int32, 0, len(g.Edges)+len(cut.Arcs))
	for i, arc := range cut.Arcs {
		start := len(flat)
		flat = append(append(append(flat, cut.Nodes[arc.Low]), cut.Vertices(i)...), cut.Nodes[arc.High])
		chains[i] = flat[start:]
	}
	return chains, nil
}
