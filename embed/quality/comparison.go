package quality

import (
	"cmp"
	"fmt"

	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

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
	if err := cmp.Or(limit.NotNegative("the sample", c.sample), limit.NotNegative("the memory limit", c.memoryLimit)); err != nil {
		return nil, err
	}
	c.workers = parallel.Workers(c.workers)
	c.memoryLimit = cmp.Or(c.memoryLimit, metric.DefaultMemoryLimit)
	if c.progress == nil {
		c.progress = func(float64) {}
	}
	return c, c.reserve(c.n, 1, "use fewer rows")
}

// neighborhood checks a number of neighbours, and cuts it to the rows there are.
func (c *comparison) neighborhood(k int) (int, error) {
	if k < 1 {
		return 0, fmt.Errorf("%w: k is %d; ask for at least 1 neighbour", metric.ErrOption, k)
	}
	return min(k, c.n-1), nil
}

// reserve returns an error if a table of 8-byte values would pass the memory limit.
func (c *comparison) reserve(rows, cols int, remedy string) error {
	return limit.Table(float64(rows), float64(cols), c.memoryLimit, remedy)
}

// ratio is a/b, or 0 if b is.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}
