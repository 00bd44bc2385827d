package quality

// An Option adjusts a measure.
type Option func(*config)

type config struct {
	workers, sample int
	seed            uint64
	progress        func(float64)
	memoryLimit     int64
}

// WithWorkers uses at most n goroutines. The default, and the meaning of 0, is
// GOMAXPROCS. The result is the same for any n.
func WithWorkers(n int) Option { return func(c *config) { c.workers = n } }

// WithProgress reports the share of the work done, rising to 1. Calls to report
// never overlap.
func WithProgress(report func(fraction float64)) Option {
	return func(c *config) { c.progress = report }
}

// WithSample judges only n rows, drawn at random, each against every row. That
// estimates a measure without bias, in time proportional to n. With 0, all are
// judged, except by [Summarize].
func WithSample(n int) Option { return func(c *config) { c.sample = n } }

// WithSeed seeds the choice of sampled rows and pairs.
func WithSeed(seed uint64) Option { return func(c *config) { c.seed = seed } }

// WithMemoryLimit refuses, with metric.ErrTooLarge, to build a table of more
// than the given size. The default is metric.DefaultMemoryLimit.
func WithMemoryLimit(bytes int64) Option { return func(c *config) { c.memoryLimit = bytes } }
