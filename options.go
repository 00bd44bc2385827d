package skeleton

import (
	"fmt"
	"math"
	"slices"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/metric"
)

// An Option overrides one choice of an extraction, and leaves the others to the data.
type Option func(*config)

// A setting is a value that may not have been given.
type setting[T any] struct {
	value T
	given bool
}

func given[T any](value T) setting[T] { return setting[T]{value, true} }

func (s setting[T]) or(fallback T) T {
	if s.given {
		return s.value
	}
	return fallback
}

type config struct {
	k, subset, smoothing     setting[int]
	radius, simplify, detail setting[float64]
	function                 setting[[]float64]
	bases                    []int
	repair                   float64
	embedding                embed.Method
	ridge                    setting[float64]
	climb                    climb // set once the ridges are found
	principalArcs            bool
	plain, tree              bool
	workers                  int
	seed                     uint64
	memoryLimit              int64
	progress                 func(Progress)
}

// WithK joins each point to its k nearest neighbours.
func WithK(k int) Option { return func(c *config) { c.k = given(k) } }

// WithRadius joins the points that are at most r apart.
func WithRadius(r float64) Option { return func(c *config) { c.radius = given(r) } }

// WithSubset finds the skeleton of n rows drawn at random, or of all if there
// are no more, and places the rest on it. By default a large input is sampled
// only until its skeleton stops changing, which can miss a faint feature that
// lies close to the rest.
func WithSubset(n int) Option { return func(c *config) { c.subset = given(n) } }

// WithBase measures heights from the given rows, in the components that hold
// them. By default the base of a component is one of its furthest points.
func WithBase(rows ...int) Option { return func(c *config) { c.bases = slices.Clone(rows) } }

// WithFunction gives the height of each row, in place of its geodesic distance
// from a base.
func WithFunction(height []float64) Option { return func(c *config) { c.function = given(height) } }

// WithSimplify removes the branches and loops that span less than threshold in
// height, in place of judging each by the noise around it.
func WithSimplify(threshold float64) Option { return func(c *config) { c.simplify = given(threshold) } }

// WithDetail keeps more or fewer features than the automatic choice, which is
// 1. With 2, features half as large are kept; with 0.5, only those twice as large.
func WithDetail(detail float64) Option { return func(c *config) { c.detail = given(detail) } }

// WithRepair joins tips that are at most distance apart, and far apart along the skeleton.
func WithRepair(distance float64) Option { return func(c *config) { c.repair = distance } }

// WithSmoothing averages each arc's vertices with their neighbours the given
// number of times, with its ends fixed. The default is 0 for arcs that are
// fitted to the points, and 4 for those that join the centroids of level sets.
func WithSmoothing(iterations int) Option { return func(c *config) { c.smoothing = given(iterations) } }

// WithEmbedding also embeds the input by method, and carries the skeleton along
// into the Embedded fields. The skeleton is still found in the original space.
// A graph is embedded by way of the coordinates that it is drawn in.
func WithEmbedding(method embed.Method) Option { return func(c *config) { c.embedding = method } }

// WithPlain runs the published algorithm and nothing else: every point is a
// vertex, neighbours are exact (12 by default), two points are joined if either
// lists the other, and nothing is simplified unless asked.
func WithPlain() Option { return func(c *config) { c.plain = true } }

// WithTree opens each loop at its weakest place, and reports the places in Cuts.
func WithTree() Option { return func(c *config) { c.tree = true } }

// WithWorkers uses at most n goroutines. The default, and the meaning of 0, is
// GOMAXPROCS. The result is the same for any n.
func WithWorkers(n int) Option { return func(c *config) { c.workers = n } }

// WithSeed seeds the random choices, such as the subset drawn from a large input.
func WithSeed(seed uint64) Option { return func(c *config) { c.seed = seed } }

// WithMemoryLimit refuses, with [metric.ErrTooLarge], to build any one structure
// of more than the given size. The default is [metric.DefaultMemoryLimit].
func WithMemoryLimit(bytes int64) Option { return func(c *config) { c.memoryLimit = bytes } }

// WithProgress reports how the work is going. Calls to report never overlap.
func WithProgress(report func(Progress)) Option { return func(c *config) { c.progress = report } }

func newConfig(opts []Option) *config {
	c := &config{memoryLimit: metric.DefaultMemoryLimit}
	for _, opt := range opts {
		if opt != nil {
			opt(c)
		}
	}
	return c
}

// check returns the first fault in the options, for an input of n rows.
func (c *config) check(n int) error {
	distance := func(x float64) bool { return x >= 0 && !math.IsInf(x, 1) }
	for _, rule := range []struct {
		broken bool
		cause  string
	}{
		{c.k.given && c.radius.given, "k and a radius both choose the neighbours; give one"},
		{c.function.given && len(c.bases) > 0, "a function and a base both choose the heights; give one"},
		{c.simplify.given && c.detail.given, "a threshold and a detail both choose the features; give one"},
		{c.plain && c.detail.given, "the plain algorithm has no detail; give it a threshold to simplify by"},
		{c.plain && c.subset.given, "the plain algorithm uses every row; leave out the subset"},
		{c.subset.or(1) < 1, "the subset must have 1 row or more"},
		{c.k.or(1) < 1, "k must be 1 or more"},
		{!distance(c.radius.value) || c.radius.or(1) == 0, "the radius must be finite and over 0"},
		{!distance(c.detail.value) || c.detail.or(1) == 0, "the detail must be finite and over 0"},
		{!distance(c.simplify.value), "the threshold to simplify by must be finite and 0 or more"},
		{!distance(c.repair), "the repair distance must be finite and 0 or more"},
		{!distance(c.ridge.value), "the bandwidth of the ridges must be finite and 0 or more"},
		{c.smoothing.value < 0, "the number of smoothing iterations must be 0 or more"},
		{c.workers < 0, "the number of workers must be 0 or more"},
		{c.memoryLimit <= 0, "the memory limit must be over 0"},
	} {
		if rule.broken {
			return fmt.Errorf("%w: %s", metric.ErrOption, rule.cause)
		}
	}
	for _, row := range c.bases {
		if row < 0 || row >= n {
			return fmt.Errorf("%w: the base is row %d, and the rows are 0 to %d", metric.ErrOption, row, n-1)
		}
	}
	if c.function.given && len(c.function.value) != n {
		return fmt.Errorf("%w: the function has %d values for %d rows; give one for each", metric.ErrOption, len(c.function.value), n)
	}
	for row, height := range c.function.value {
		if math.IsNaN(height) || math.IsInf(height, 0) {
			return fmt.Errorf("%w: the function is %v at row %d; give every row a finite height", metric.ErrNotFinite, height, row)
		}
		if math.Abs(height) > metric.MaxMagnitude {
			return fmt.Errorf("%w: the function is %g at row %d, beyond ±%g; rescale it", metric.ErrRange, height, row, metric.MaxMagnitude)
		}
	}
	return nil
}
