package sample

import (
	"fmt"

	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// An Option overrides one choice of [New]. [Net] and [Landmarks] heed WithWorkers.
type Option func(*config)

type config struct {
	k, size, workers int
	radius           float64
	irregular        bool
	seed             uint64
	memoryLimit      int64
}

func newConfig(opts []Option) config {
	c := config{memoryLimit: metric.DefaultMemoryLimit}
	for _, opt := range opts {
		if opt != nil {
			opt(&c)
		}
	}
	return c
}

func (c *config) searchOptions() []neighbors.Option {
	return []neighbors.Option{neighbors.WithWorkers(c.workers), neighbors.WithSeed(c.seed), neighbors.WithMemoryLimit(c.memoryLimit)}
}

// check returns an error if the options cannot join n rows.
func (c *config) check(n int) error {
	if c.k < 0 || !(c.radius >= 0) {
		return fmt.Errorf("%w: k is %d and the radius %v; make them positive, or 0 to choose from the data", metric.ErrOption, c.k, c.radius)
	}
	// The graph is up to twice the size of the lists that it is made from.
	return limit.Neighbors(float64(n)*min(2*float64(c.k), float64(n-1)), c.memoryLimit, "lower k")
}

// WithK joins each point to its k nearest, and to no others.
func WithK(k int) Option { return func(c *config) { c.k = k } }

// WithRadius joins the points that are at most r apart. It overrides [WithK].
func WithRadius(r float64) Option { return func(c *config) { c.radius = r } }

// WithSize starts from n rows drawn at random. Points on a lattice are all
// used, since their gaps would be lost.
func WithSize(n int) Option { return func(c *config) { c.size = n } }

// WithoutLattice treats the points as random even if they lie on a lattice.
func WithoutLattice() Option { return func(c *config) { c.irregular = true } }

// WithSeed seeds the random choices.
func WithSeed(seed uint64) Option { return func(c *config) { c.seed = seed } }

// WithWorkers uses at most n goroutines. The result is the same for any n.
func WithWorkers(n int) Option { return func(c *config) { c.workers = n } }

// WithMemoryLimit is as [neighbors.WithMemoryLimit].
func WithMemoryLimit(bytes int64) Option { return func(c *config) { c.memoryLimit = bytes } }
