package view

import (
	"cmp"
	"context"
	"image/color"
	"math"
	"slices"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/view/internal/colors"
	"github.com/skeleton/skeleton/view/internal/scene"
)

// A document is all that a page knows. Its positions are triples, centred and
// scaled so that the data's longest side is 1.
type document struct {
	Title string `json:"title"`
	// Rows counts the input. Shown lists the rows whose Points are drawn.
	Rows   int   `json:"rows"`
	Shown  array `json:"shown"`
	Points array `json:"points"`
	// Sampled reports that rows were left out to keep the page quick.
	Sampled bool `json:"sampled"`
	// AtPlaces reports that the rows have no coordinates of their own.
	AtPlaces bool      `json:"atPlaces"`
	Size     scene.Vec `json:"size"`
	Deep     bool      `json:"deep"`
	// Unit is the true length of 1, or 0 if there is none, and UnitName its unit.
	Unit     float64 `json:"unit"`
	UnitName string  `json:"unitName"`
	// Wrap is the width of the world on a map, and otherwise 0.
	Wrap float64 `json:"wrap"`

	Columns    []column    `json:"columns"`
	Levels     []*level    `json:"levels"`
	Start      int         `json:"start"` // the level of the skeleton as given
	Diagram    diagram     `json:"diagram"`
	Projection *projection `json:"projection"`

	// A palette has the colour for what is missing, and then the categories.
	Palette    array  `json:"palette"`
	ArcPalette array  `json:"arcPalette"`
	Ramp       array  `json:"ramp"`
	Bytes      []byte `json:"bytes"`
}

// A column has, for each shown row, an index into Names or a value.
type column struct {
	Name   string   `json:"name"`
	Names  []string `json:"names"` // nil for values
	Values array    `json:"values"`
	// Values run from 0 for Low to 1 for High.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// A builder fills in a document.
type builder struct {
	*config
	store
	graph *skeleton.Graph
	scene *scene.Scene
	// drawn has a position for every row, and shown lists the rows to draw.
	drawn *metric.Points
	shown []int32
	// A place v of the scene is stored as scale × (v - centre).
	centre, scale scene.Vec
}

func newDocument(ctx context.Context, g *skeleton.Graph, points *metric.Points, opts []Option) (*document, error) {
	if err := cmp.Or(ctx.Err(), g.Validate()); err != nil {
		return nil, err
	}
	c, err := newConfig(g, opts)
	if err != nil {
		return nil, err
	}
	b := &builder{config: c, graph: g}
	if b.scene, err = scene.New(ctx, c.workers, g, points); err != nil {
		return nil, err
	}
	if err := b.scene.Look(c.view); err != nil {
		return nil, err
	}
	d := &document{Title: c.title, Rows: len(g.Phi), Deep: b.scene.Deep, AtPlaces: b.scene.Points == nil, Columns: []column{}}
	if err := b.addPoints(d); err != nil {
		return nil, err
	}
	for _, c := range c.columns {
		d.Columns = append(d.Columns, b.column(c))
	}
	if d.Projection, err = b.projection(ctx, points); err != nil {
		return nil, err
	}
	var features []int
	d.Diagram, features = b.diagram()
	if d.Levels, d.Start, err = b.allLevels(ctx, features); err != nil {
		return nil, err
	}
	d.Palette = putColors(&b.store, colors.Categories+1, func(i int) color.RGBA { return colors.Category(i - 1) })
	d.ArcPalette = putColors(&b.store, colors.ArcCategories+1, func(i int) color.RGBA { return colors.Arc(i - 1) })
	d.Ramp = putRamp(&b.store, colors.Ramp)
	d.Bytes, err = b.compressed()
	c.progress(1)
	return d, cmp.Or(err, ctx.Err())
}

// addPoints chooses the rows to show, and the scale.
func (b *builder) addPoints(d *document) (err error) {
	b.drawn = b.scene.Points
	b.shown = scene.Sample(d.Rows, b.maxPoints)
	d.Sampled = len(b.shown) < d.Rows
	if d.AtPlaces && d.Rows > 0 {
		if b.drawn, err = scene.AtPlaces(b.graph); err != nil {
			return err
		}
		b.shown = slices.DeleteFunc(b.shown, func(row int32) bool { return b.graph.Phi[row].Arc < 0 })
	}
	places := b.place(b.shown)
	drawing, err := b.scene.Draw(b.graph)
	if err != nil {
		return err
	}
	var box scene.Box
	box.Add(places...)
	drawing.Bound(&box)

	size := box.Size()
	size[0] *= b.scene.Stretch
	longest := cmp.Or(max(size[0], size[1], size[2]), 1)
	b.centre, b.scale = box.Centre(), scene.Vec{b.scene.Stretch / longest, 1 / longest, 1 / longest}
	if b.yDown && !d.Deep {
		b.scale[1] *= -1
	}
	d.Size = scene.Vec{size[0] / longest, size[1] / longest, size[2] / longest}
	switch {
	case b.scene.Geographic:
		d.Unit, d.UnitName, d.Wrap = longest*metric.EarthRadius*math.Pi/180, "m", 360*b.scale[0]
	case !b.scene.Embedded:
		d.Unit = longest
	}
	d.Shown, d.Points = put(&b.store, b.shown), b.putPlaces(places)
	return nil
}

func (b *builder) place(rows []int32) []scene.Vec {
	places := make([]scene.Vec, len(rows))
	for i, row := range rows {
		places[i] = b.scene.Place(b.drawn.Row(int(row)))
	}
	return places
}

func (b *builder) putPlaces(places []scene.Vec) array {
	return putEach(&b.store, 3*len(places), func(i int) float32 {
		return float32(b.scale[i%3] * (places[i/3][i%3] - b.centre[i%3]))
	})
}

// putLines stores polylines end to end, and where each starts; the last start is their end.
func (b *builder) putLines(lines [][]scene.Vec) (vertices, starts array) {
	start := make([]int32, len(lines)+1)
	for i, line := range lines {
		start[i+1] = start[i] + int32(len(line))
	}
	return b.putPlaces(slices.Concat(lines...)), put(&b.store, start)
}

func (b *builder) column(c userColumn) column {
	names, classes := colors.Classes(c.labels)
	if c.labels != nil {
		c.values = colors.Measurements(names, classes)
	}
	if c.values != nil {
		span := colors.RangeOf(c.values)
		return column{Name: c.name, Low: span.Low, High: span.High, Values: putEach(&b.store, len(b.shown), func(i int) float32 {
			return float32(span.Fraction(c.values[b.shown[i]]))
		})}
	}
	return column{Name: c.name, Names: append([]string{}, names...), Values: putEach(&b.store, len(b.shown), func(i int) int32 {
		return classes[b.shown[i]]
	})}
}
