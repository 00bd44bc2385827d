package embed

import (
	"cmp"
	"context"
	"fmt"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

// A Method gives every row of a space a few coordinates. The methods of this
// package are structs whose zero values work.
type Method interface {
	Embed(ctx context.Context, space metric.Space) (*Result, error)
}

// A Result is an embedding, and an account of how it was reached.
type Result struct {
	// Points has one row for each row of the input, in the same order.
	Points *metric.Points
	// Cost is the final value of what the method minimises. Each method says
	// what that is; the costs of different methods cannot be compared.
	Cost float64
	// Iterations is the number of steps taken.
	Iterations int
	// Converged is false if the method ran out of steps while still improving.
	Converged bool
	// Eigenvalues has one value for each axis, for the methods that solve an
	// eigenproblem. Except in Eigenmaps, it is the variance along that axis.
	Eigenvalues []float64
	// Components is the number of pieces of the neighbour graph, for the methods
	// that embed each piece alone. Distances between pieces mean nothing.
	Components int
	// Landmarks is the number of rows that the others were placed from, or 0 if
	// every row took part.
	Landmarks int
}

// Settings are what every method has in common.
type Settings struct {
	// Dim is the number of coordinates wanted; 0 means 2. Axes that the data
	// cannot fill are zero.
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
	if err := notNegative(field{"Dim", float64(s.Dim)}, field{"MemoryLimit", float64(s.MemoryLimit)}); err != nil {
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
	return s, s.reserve(space.Len(), s.Dim, "lower Dim")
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

// finish completes r with the coordinates y.
func (s Settings) finish(r Result, y dense.Matrix) (*Result, error) {
	var err error
	if r.Points, err = metric.NewFlat(y.Data, y.Cols); err != nil {
		return nil, fmt.Errorf("in the embedding: %w", err)
	}
	s.Progress(1)
	return &r, nil
}

// A field is a named number in a method's struct.
type field struct {
	name  string
	value float64
}

func notNegative(fields ...field) error {
	for _, f := range fields {
		if err := limit.NotNegative(f.name, f.value); err != nil {
			return err
		}
	}
	return nil
}

// coordinates returns the rows of p as a matrix that must not be changed.
func coordinates(p *metric.Points) dense.Matrix { return dense.View(p.Flat(), p.Dim()) }
