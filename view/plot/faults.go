package plot

import (
	"cmp"
	"context"
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/skeleton/skeleton/embed/quality"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/view/internal/colors"
	"github.com/skeleton/skeleton/view/internal/scene"
	"github.com/skeleton/skeleton/view/internal/voronoi"
)

const (
	// maxCells is the most rows that get a Voronoi cell.
	maxCells = 5000
	// maxPairs bounds the distances that CheckViz measures, down to a tenth of maxCells rows.
	maxPairs = 200e6
)

// CheckViz shades the Voronoi cell of each row of an embedding by its faults
// (Lespinats and Aupetit 2011): purple for false neighbours, green for tears,
// black for both and white for neither. The scores are those of [quality.Ranks],
// on a scale that is the same in every picture.
//
// Like [Compression], [Stretching] and [Proximity], it draws a sample of a large
// input, and says so.
func CheckViz(input metric.Space, output *metric.Points, opts ...Option) Panel {
	return faultPanel(input, output, opts, func(ctx context.Context, c *config, m *pointMap) error {
		sample := min(max(maxPairs/output.Len(), maxCells/10), maxCells)
		scores, err := quality.Ranks(ctx, input, output, c.neighbors, quality.WithSample(sample), quality.WithWorkers(c.workers))
		if err != nil {
			return err
		}
		m.title = fmt.Sprintf("Trustworthiness %.3f, continuity %.3f", scores.Trustworthiness, scores.Continuity)
		m.scale = faultKey{}
		return m.addCells(ctx, c.workers, scores.Rows, func(cell int) color.RGBA {
			return colors.Faults(scores.FalseNeighbors[cell]/colors.WorstFault, scores.Tears[cell]/colors.WorstFault)
		})
	})
}

// Compression shades the cell of each row of an embedding by the share of their
// input distance that its neighbours there have lost. See [quality.Distortion].
func Compression(input metric.Space, output *metric.Points, opts ...Option) Panel {
	return strainPanel(input, output, opts, "compression", colors.Compression, func(s *quality.Strain) []float64 { return s.Compression })
}

// Stretching shades the cell of each row of an embedding by the share of their
// distance there that its neighbours in the input have gained.
func Stretching(input metric.Space, output *metric.Points, opts ...Option) Panel {
	return strainPanel(input, output, opts, "stretching", colors.Stretching, func(s *quality.Strain) []float64 { return s.Stretching })
}

func strainPanel(input metric.Space, output *metric.Points, opts []Option, name string, ramp func(float64) color.RGBA, pick func(*quality.Strain) []float64) Panel {
	return faultPanel(input, output, opts, func(ctx context.Context, c *config, m *pointMap) error {
		strain, err := quality.Distortion(ctx, input, output, c.neighbors, quality.WithWorkers(c.workers))
		if err != nil {
			return err
		}
		return m.addSampledCells(ctx, c.workers, m.ramp(name, pick(strain), colors.Range{High: 1}, ramp))
	})
}

// Proximity shades the cell of each row of an embedding by its distance in the
// input from one row, which is ringed. Its true neighbours are light, wherever
// they were drawn.
func Proximity(input metric.Space, output *metric.Points, row int, opts ...Option) Panel {
	return faultPanel(input, output, opts, func(ctx context.Context, c *config, m *pointMap) error {
		distances, err := quality.Proximity(ctx, input, row)
		if err != nil {
			return err
		}
		shade := m.ramp(fmt.Sprint("input distance from row ", row), distances, colors.RangeOf(distances), colors.Proximity)
		err = m.addSampledCells(ctx, c.workers, shade)
		m.layers = append(m.layers, ring(m.places[row]))
		return err
	})
}

// faultPanel returns a map of output, which fill shades.
func faultPanel(input metric.Space, output *metric.Points, opts []Option, fill func(context.Context, *config, *pointMap) error) Panel {
	return Panel{opts: opts, build: func(ctx context.Context, c *config) (*chart, error) {
		if err := cmp.Or(metric.Check(input), metric.Check(output)); err != nil {
			return nil, err
		}
		if input.Len() != output.Len() {
			return nil, fmt.Errorf("%w: the input has %d rows and the embedding %d", metric.ErrShape, input.Len(), output.Len())
		}
		m, err := c.pointMap(ctx, output)
		if err != nil {
			return nil, err
		}
		if err := fill(ctx, c, m); err != nil {
			return nil, err
		}
		return m.finish(c)
	}}
}

func (m *pointMap) addSampledCells(ctx context.Context, workers int, shade func(row int) color.RGBA) error {
	rows := scene.Sample(len(m.places), maxCells)
	return m.addCells(ctx, workers, rows, func(cell int) color.RGBA { return shade(int(rows[cell])) })
}

// addCells draws the Voronoi cells of some rows, with a speck at each.
func (m *pointMap) addCells(ctx context.Context, workers int, rows []int32, shade func(cell int) color.RGBA) error {
	sites := make([]scene.Vec, len(rows))
	for i, row := range rows {
		sites[i] = m.places[row]
	}
	cells, err := voronoi.Cells(ctx, workers, sites, voronoi.Reach(sites))
	for _, cell := range cells {
		m.box.Add(cell...)
	}
	speck := vg.Length(min(2, 45/math.Sqrt(float64(len(rows)))))
	m.layers = append(m.layers, backdrop, polygons(cells, shade), dots(sites, solid(color.NRGBA{A: 110}), speck))
	if len(rows) < len(m.places) {
		m.footnote = fmt.Sprintf("A sample of %d of %d rows", len(rows), len(m.places))
	}
	return err
}

var ringColor = color.RGBA{0xd5, 0, 0x3c, 0xff}

// ring returns the layer that points out a place.
func ring(place scene.Vec) layer {
	return func(s *surface) {
		const radius = 4
		var path vg.Path
		path.Move(s.at(place).Add(vg.Point{X: radius}))
		path.Arc(s.at(place), radius, 0, 2*math.Pi)
		path.Close()
		for _, pen := range []draw.LineStyle{{Color: color.White, Width: 2.8}, {Color: ringColor, Width: 1.4}} {
			s.SetLineStyle(pen)
			s.Stroke(path)
		}
	}
}

// A faultKey explains the colours of CheckViz.
type faultKey struct{}

const faultKeySide vg.Length = 40

func (faultKey) size() vg.Point {
	return vg.Point{X: faultKeySide + 1.5*smallSize + 2, Y: faultKeySide + 3*smallSize}
}

func (faultKey) draw(c draw.Canvas) {
	corner := vg.Point{X: c.Min.X + 1.4*smallSize, Y: c.Max.Y - faultKeySide}
	drawGradient(c, corner, vg.Point{X: faultKeySide, Y: faultKeySide}, colors.Faults)
	style := lettering(smallSize)
	style.XAlign = text.XCenter
	for i, word := range []string{"false", "neighbours"} {
		c.FillText(style, corner.Add(vg.Point{X: faultKeySide / 2, Y: -(0.9 + 1.1*vg.Length(i)) * smallSize}), word)
	}
	style.Rotation = math.Pi / 2
	c.FillText(style, corner.Add(vg.Point{X: -0.8 * smallSize, Y: faultKeySide / 2}), "tears")
}
