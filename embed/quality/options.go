package quality

import (
	"cmp"
	"fmt"

	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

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
// estimates a measure without bias, in time proportional to n.
func WithSample(n int) Option { return func(c *config) { c.sample = n } }

// WithSeed seeds the choice of sampled rows and pairs.
func WithSeed(seed uint64) Option { return func(c *config) { c.seed = seed } }

// WithMemoryLimit refuses, with metric.ErrTooLarge, to build a result of more
// than the given size. The default is metric.DefaultMemoryLimit.
func WithMemoryLimit(bytes int64) Option { return func(c *config) { c.memoryLimit = bytes } }

// A comparison is a checked pair of spaces, with the options to compare them by.
type comparison struct {
	config
	input, output metric.Space
	n             int
}

func compare(input, output metric.Space, opts []Option) (*comparison, error) {
	if err := cmp.Or(metric.Check(input), metric.Check(output)); err != nil {
		return nil, err
	}
	c := &comparison{input: input, output: output, n: input.Len()}
	if output.Len() != c.n {
		return nil, fmt.Errorf("%w: the input has %d rows and the embedding %d; give the same rows in the same order", metric.ErrShape, c.n, output.Len())
	}
	for _, opt := range opts {
		if opt != nil {
			opt(&c.config)
		}
	}
	if c.sample < 0 {
		return nil, fmt.Errorf("%w: a sample of %d rows; make it positive", metric.ErrOption, c.sample)
	}
	c.workers = parallel.Workers(c.workers)
	c.memoryLimit = cmp.Or(c.memoryLimit, metric.DefaultMemoryLimit)
	if c.progress == nil {
		c.progress = func(float64) {}
	}
	return c, nil
}

// neighborhood checks a number of neighbours, and cuts it to the rows there are.
func (c *comparison) neighborhood(k int) (int, error) {
	if k < 1 {
		return 0, fmt.Errorf("%w: k is %d; ask for at least 1 neighbour", metric.ErrOption, k)
	}
	return min(k, c.n-1), nil
}

// reserve returns an error if so many 8-byte values would pass the memory limit.
func (c *comparison) reserve(values float64, remedy string) error {
	if 8*values > float64(c.memoryLimit) {
		return fmt.Errorf("%w: the result takes %.0f bytes and the limit is %d; %s, or raise the memory limit", metric.ErrTooLarge, 8*values, c.memoryLimit, remedy)
	}
	return nil
}
