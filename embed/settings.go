package embed

import (
	"cmp"
	"fmt"

	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// Settings are what every method has in common.
type Settings struct {
	// Dim is the number of coordinates wanted; 0 means 2. Axes that the data
	// cannot fill are zero or, in the iterative methods, mean nothing.
	Dim int
	// Seed fixes every random choice.
	Seed uint64
	// Workers is the most goroutines used; 0 means GOMAXPROCS. It does not
	// change the result.
	Workers int
	// Progress, if set, is told the fraction done, from one goroutine at a time.
	Progress func(fraction float64)
	// MemoryLimit is the most bytes that one structure may take; 0 means
	// metric.DefaultMemoryLimit.
	MemoryLimit int64
}

// Resolve checks s and space, and returns s with every default filled in and a
// Progress that is not nil and only rises. A [Method] calls it first.
func (s Settings) Resolve(space metric.Space) (Settings, error) {
	if err := metric.Check(space); err != nil {
		return s, err
	}
	return s.resolve(space.Len())
}

func (s Settings) resolve(rows int) (Settings, error) {
	if err := cmp.Or(limit.NotNegative("Dim", s.Dim), limit.NotNegative("MemoryLimit", s.MemoryLimit)); err != nil {
		return s, err
	}
	s.Dim = cmp.Or(s.Dim, 2)
	s.Workers = parallel.Workers(s.Workers)
	s.MemoryLimit = cmp.Or(s.MemoryLimit, metric.DefaultMemoryLimit)
	if s.Progress == nil {
		s.Progress = func(float64) {}
	}
	report, reported := s.Progress, 0.0
	s.Progress = func(fraction float64) {
		if fraction > reported {
			reported = fraction
			report(fraction)
		}
	}
	return s, s.reserve(rows, s.Dim, "lower Dim")
}

// reserve returns an error if a table of float64 would pass the memory limit.
func (s Settings) reserve(rows, cols int, remedy string) error {
	return limit.Table(float64(rows), float64(cols), s.MemoryLimit, remedy)
}

// during returns s for a stage that takes the progress from one fraction to another.
func (s Settings) during(from, to float64) Settings {
	report := s.Progress
	s.Progress = func(fraction float64) { report(min(to, to*fraction+from*(1-fraction))) }
	return s
}

// search returns s as options for a search for neighbours.
func (s Settings) search() []neighbors.Option {
	return []neighbors.Option{
		neighbors.WithWorkers(s.Workers), neighbors.WithSeed(s.Seed),
		neighbors.WithProgress(s.Progress), neighbors.WithMemoryLimit(s.MemoryLimit),
	}
}

func checkLambda(lambda float64) error {
	if !(lambda >= 0 && lambda <= 1) {
		return fmt.Errorf("%w: Lambda is %v; put it between 0 and 1", metric.ErrOption, lambda)
	}
	return nil
}

func checkPerplexity(perplexity float64) error {
	if perplexity != 0 && !(perplexity >= 1) {
		return fmt.Errorf("%w: Perplexity is %v; make it at least 1, or 0 for the default", metric.ErrOption, perplexity)
	}
	return nil
}

// fitPerplexity cuts a perplexity to what n rows can give.
func fitPerplexity(perplexity float64, n int) float64 {
	return max(1, min(perplexity, float64(n-1)/3))
}
