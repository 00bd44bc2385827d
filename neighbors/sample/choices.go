package sample

import "github.com/skeleton/skeleton/neighbors"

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
	var c config
	for _, opt := range opts {
		if opt != nil {
			opt(&c)
		}
	}
	return c
}

func (c *config) searchOptions() []neighbors.Option {
	opts := []neighbors.Option{neighbors.WithWorkers(c.workers), neighbors.WithSeed(c.seed)}
	if c.memoryLimit > 0 {
		opts = append(opts, neighbors.WithMemoryLimit(c.memoryLimit))
	}
	return opts
}

// WithK joins each point to its k nearest, and to no others.
func WithK(k int) Option { return func(c *config) { c.k = max(0, k) } }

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
