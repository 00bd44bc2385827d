package plot

import (
	"fmt"
	"image/color"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/view/internal/colors"
	"github.com/skeleton/skeleton/view/internal/scene"
)

// An Option adjusts a panel. A panel ignores those that mean nothing for it.
type Option func(*config)

type config struct {
	title       string
	yDown, bare bool
	view        *scene.Viewpoint
	pointSize   float64
	workers     int
	neighbors   int
	labels      []string
	values      []float64
	valueName   string
	pointColor  color.Color
	overlays    []overlay
}

// An overlay is polylines, edges between rows, or marks.
type overlay struct {
	style Style
	lines [][][]float64
	edges [][2]int32
	marks [][]float64
}

// A Style says how to draw lines or marks. Its zero value works.
type Style struct {
	// Name, if set, is shown in the legend.
	Name string
	// Color is nearly black by default.
	Color color.Color
	// Width is that of a line or a mark, in points of 1/72 inch.
	Width  float64
	Dashed bool
}

// WithTitle writes a title over the panel. It may have several lines.
func WithTitle(title string) Option { return func(c *config) { c.title = title } }

// WithYDown makes y grow downwards, as the rows of an image do.
func WithYDown() Option { return func(c *config) { c.yDown = true } }

// WithoutAxes leaves out the axes, their ticks and their names.
func WithoutAxes() Option { return func(c *config) { c.bare = true } }

// WithView looks at 3-D data from the given azimuth and elevation, in degrees.
// From 0, 0, x is rightwards and z upwards; an elevation of 90 looks down.
func WithView(azimuth, elevation float64) Option {
	return func(c *config) { c.view = &scene.Viewpoint{Azimuth: azimuth, Elevation: elevation} }
}

// WithPointSize sets the width of the dots, in points of 1/72 inch. By default
// it depends on how crowded they are.
func WithPointSize(width float64) Option { return func(c *config) { c.pointSize = width } }

// WithNeighbors judges an embedding by neighbourhoods of k rows. The default is 12.
func WithNeighbors(k int) Option { return func(c *config) { c.neighbors = k } }

// WithLabels colours each row by its label, such as a string or an integer, and
// adds a legend. An empty string is grey. Numbers that are too many to be classes
// are taken as values.
func WithLabels[L any](labels []L) Option {
	return func(c *config) { c.labels, c.values, c.pointColor = colors.Names(labels), nil, nil }
}

// WithValues colours each row by a number, and adds a colour bar with the given
// name. NaN and infinities are grey.
func WithValues(name string, values []float64) Option {
	return func(c *config) {
		c.labels, c.values, c.pointColor, c.valueName = nil, append(values[:0:0], values...), nil, name
	}
}

// WithPointColor gives every row the same colour.
func WithPointColor(shade color.Color) Option {
	return func(c *config) { c.labels, c.values, c.pointColor = nil, nil, shade }
}

// WithLines draws polylines, given in the coordinates of the points, over them.
// Like [WithEdges] and [WithMarks], it can be given several times.
func WithLines(style Style, lines ...[][]float64) Option {
	return func(c *config) { c.overlays = append(c.overlays, overlay{style: style, lines: lines}) }
}

// WithEdges draws a straight line between each pair of rows.
func WithEdges(style Style, edges [][2]int32) Option {
	return func(c *config) { c.overlays = append(c.overlays, overlay{style: style, edges: edges}) }
}

// WithMarks draws a dot at each position, given in the coordinates of the points.
func WithMarks(style Style, positions ...[]float64) Option {
	return func(c *config) { c.overlays = append(c.overlays, overlay{style: style, marks: positions}) }
}

const maxPen = 100

func (c *config) check() error {
	widths := []float64{c.pointSize}
	for _, o := range c.overlays {
		widths = append(widths, o.style.Width)
	}
	for _, width := range widths {
		if !(width >= 0 && width <= maxPen) {
			return fmt.Errorf("%w: a dot or line is %v points wide; give 0 to %d", metric.ErrOption, width, maxPen)
		}
	}
	return nil
}
