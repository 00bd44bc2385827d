package principal

import (
	"cmp"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// Settings are what every method has in common.
type Settings struct {
	// Workers is the most goroutines used; 0 means GOMAXPROCS. It does not
	// change the result.
	Workers int
	// Progress, if set, is told the fraction done, from one goroutine at a time.
	Progress func(fraction float64)
	// MemoryLimit is the most bytes that one structure may take; 0 means
	// metric.DefaultMemoryLimit.
	MemoryLimit int64
}

// resolve fills in the defaults of s, and returns the Cartesian places of points
// as a Euclidean space. Its error is the first of its own and of checks.
func (s *Settings) resolve(points *metric.Points, checks ...error) (*metric.Points, error) {
	resolved, err := embed.Settings{Dim: 1, Workers: s.Workers, Progress: s.Progress, MemoryLimit: s.MemoryLimit}.Resolve(points)
	if err = cmp.Or(err, cmp.Or(checks...)); err != nil {
		return nil, err
	}
	*s = Settings{resolved.Workers, resolved.Progress, resolved.MemoryLimit}
	return points.Cartesian().WithMetric(metric.Euclidean)
}

func (s Settings) searchOptions() []neighbors.Option {
	return []neighbors.Option{neighbors.WithWorkers(s.Workers), neighbors.WithMemoryLimit(s.MemoryLimit)}
}
