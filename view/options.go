package view

import (
	"fmt"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/view/internal/colors"
	"github.com/skeleton/skeleton/view/internal/scene"
)

// An Option adjusts a page.
type Option func(*config)

type config struct {
	title             string
	yDown             bool
	view              *scene.Viewpoint
	columns           []userColumn
	distances         metric.Space
	maxPoints, levels int
	workers           int
	progress          func(float64)
}

// A userColumn has labels or values for each row.
type userColumn struct {
	name   string
	labels []string
	values []float64
}

// WithTitle names the page.
func WithTitle(title string) Option { return func(c *config) { c.title = title } }

// WithYDown makes y grow downwards, as the rows of an image do.
func WithYDown() Option { return func(c *config) { c.yDown = true } }

// WithView opens 3-D data as seen from the given azimuth and elevation, in degrees.
// From 0, 0, x is rightwards and z upwards; an elevation of 90 looks down.
func WithView(azimuth, elevation float64) Option {
	return func(c *config) { c.view = &scene.Viewpoint{Azimuth: azimuth, Elevation: elevation} }
}

// WithLabels offers to colour the rows by labels, such as strings or integers.
// An empty string is grey, and numbers that are too many to be classes are taken
// as values. Like [WithValues], it can be given several times, and the page opens
// with the first.
func WithLabels[L any](name string, labels []L) Option {
	return func(c *config) { c.columns = append(c.columns, userColumn{name: name, labels: colors.Names(labels)}) }
}

// WithValues offers to colour the rows by numbers. NaN and infinities are grey.
func WithValues(name string, values []float64) Option {
	return func(c *config) { c.columns = append(c.columns, userColumn{name: name, values: values}) }
}

// WithDistances gives the space of an input that had no coordinates, so that the
// page can say how far to trust the positions that its rows were given.
func WithDistances(space metric.Space) Option { return func(c *config) { c.distances = space } }

// WithMaxPoints shows a random sample of n rows if there are more, and says so
// on the page. The default is 200,000.
func WithMaxPoints(n int) Option { return func(c *config) { c.maxPoints = n } }

// WithLevels tries at most n levels of detail, the skeleton's own among them.
// The default is 11, falling to 3 for the largest skeletons.
func WithLevels(n int) Option { return func(c *config) { c.levels = n } }

// WithWorkers uses at most n goroutines. The default, and the meaning of 0, is
// GOMAXPROCS. The page is the same for any n.
func WithWorkers(n int) Option { return func(c *config) { c.workers = n } }

// WithProgress reports the share of the work done, rising to 1.
func WithProgress(report func(fraction float64)) Option {
	return func(c *config) { c.progress = report }
}

const maxLevels = 100

// defaultLevels gives large skeletons fewer levels. Each places every row again,
// and does about forty times that work for each vertex of the complex.
func defaultLevels(g *skeleton.Graph) int {
	return min(max(3, int(30e6/(float64(len(g.Phi))+40*float64(g.Params.Vertices)+1))), 11)
}

func newConfig(g *skeleton.Graph, opts []Option) (*config, error) {
	c, rows := &config{title: "Skeleton", maxPoints: 200_000, levels: defaultLevels(g)}, len(g.Phi)
	for _, opt := range opts {
		if opt != nil {
			opt(c)
		}
	}
	if c.progress == nil {
		c.progress = func(float64) {}
	}
	switch {
	case c.workers < 0:
		return nil, fmt.Errorf("%w: the number of workers is %d; give 0 or more", metric.ErrOption, c.workers)
	case c.maxPoints < 1:
		return nil, fmt.Errorf("%w: the most points to show is %d; give 1 or more", metric.ErrOption, c.maxPoints)
	case c.levels < 1 || c.levels > maxLevels:
		return nil, fmt.Errorf("%w: the number of levels is %d; give 1 to %d", metric.ErrOption, c.levels, maxLevels)
	case c.distances != nil && (metric.Check(c.distances) != nil || c.distances.Len() != rows):
		return nil, fmt.Errorf("%w: the distances are not those of the skeleton's %d rows", metric.ErrShape, rows)
	}
	for _, column := range c.columns {
		if n := len(column.labels) + len(column.values); n != rows {
			return nil, fmt.Errorf("%w: %q has %d entries for %d rows; give one for each", metric.ErrShape, column.name, n, rows)
		}
	}
	return c, nil
}
