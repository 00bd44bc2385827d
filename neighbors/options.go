package neighbors

import (
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/metric"
)

// An Option adjusts a search.
type Option func(*config)

type config struct {
	workers     int
	progress    meter
	seed        uint64
	memoryLimit int64
	inexact     bool
	triangular  bool
}

func newConfig(opts []Option) *config {
	c := &config{memoryLimit: metric.DefaultMemoryLimit}
	for _, opt := range opts {
		if opt != nil {
			opt(c)
		}
	}
	return c
}

// WithWorkers uses at most n goroutines. The default, and the meaning of 0, is
// GOMAXPROCS. The result is the same for any n.
func WithWorkers(n int) Option { return func(c *config) { c.workers = n } }

// WithProgress reports the share of the work done, rising to 1. Calls to
// report never overlap.
func WithProgress(report func(fraction float64)) Option {
	return func(c *config) { c.progress.report = report }
}

// WithSeed seeds the random choices of an approximate search.
func WithSeed(seed uint64) Option { return func(c *config) { c.seed = seed } }

// WithMemoryLimit refuses, with [metric.ErrTooLarge], to build a result of more
// than the given size. The default is [metric.DefaultMemoryLimit].
func WithMemoryLimit(bytes int64) Option { return func(c *config) { c.memoryLimit = bytes } }

// WithApproximation lets [KNN] and [Nearest] miss a few neighbours where that
// saves much time. The search stays exact for small inputs, for points of low
// intrinsic dimension, and where it cannot find 95% of the true neighbours of a
// random sample of rows.
func WithApproximation() Option { return func(c *config) { c.inexact = true } }

// WithTriangleInequality promises that in a distance function no detour is
// shorter than the direct way, so that a search may skip most pairs. If the
// promise is false, neighbours are missed. Points and matrices ignore it.
func WithTriangleInequality() Option { return func(c *config) { c.triangular = true } }

// usesVantage reports whether to index space with a vantage tree. Points have a
// better index, and a matrix takes longer to read than to scan.
func (c *config) usesVantage(space metric.Space) bool {
	switch space.(type) {
	case *metric.Points, *metric.Matrix:
		return false
	}
	return c.triangular
}

// checkSize returns an error if so many neighbours exceed the memory limit.
func (c *config) checkSize(entries float64, remedy string) error {
	return limit.Neighbors(entries, c.memoryLimit, remedy)
}
