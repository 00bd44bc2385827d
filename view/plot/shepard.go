package plot

import (
	"context"
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/skeleton/skeleton/embed/quality"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/view/internal/colors"
	"github.com/skeleton/skeleton/view/internal/scene"
)

const shepardPairs = 50_000

// Shepard draws the distance between pairs of rows in an embedding against that
// in its input: all pairs, or a random 50,000. The line is the proportion that
// fits best. Pairs under it were drawn too close, and those over it too far apart.
func Shepard(input metric.Space, output *metric.Points, opts ...Option) Panel {
	return Panel{opts: opts, build: func(ctx context.Context, c *config) (*chart, error) {
		pairs, err := quality.Shepard(ctx, input, output, shepardPairs, quality.WithWorkers(c.workers))
		if err != nil {
			return nil, err
		}
		made := &chart{names: [2]string{"distance in the input", "distance in the embedding"}}
		places := make([]scene.Vec, len(pairs))
		for i, pair := range pairs {
			places[i] = scene.Vec{pair.Input, pair.Output}
		}
		made.box.Add(scene.Vec{})
		made.box.Add(places...)
		ink := colors.Category(4)
		shade := color.NRGBA{ink.R, ink.G, ink.B, uint8(min(255, 60+400_000/(len(pairs)+1)))}
		made.layers = []layer{
			dots(places, solid(shade), vg.Length(c.pointSize)),
			strokes([][]scene.Vec{{{}, fitThroughOrigin(places, made.box.Max)}}, draw.LineStyle{Color: colors.Category(5), Width: 1}),
		}
		return made, nil
	}}
}

// fitThroughOrigin returns where the least-squares line from the origin leaves the box up to corner.
func fitThroughOrigin(places []scene.Vec, corner scene.Vec) scene.Vec {
	if corner[0] == 0 || corner[1] == 0 {
		return corner
	}
	var xy, xx float64
	for _, v := range places {
		x, y := v[0]/corner[0], v[1]/corner[1]
		xy, xx = xy+x*y, xx+x*x
	}
	return scene.Vec{corner[0] * xx / max(xx, xy), corner[1] * xy / max(xx, xy)}
}
