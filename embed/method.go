package embed

import (
	"context"
	"fmt"

	"github.com/skeleton/skeleton/internal/dense"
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

// A layout is a Result in the making, with its coordinates in y. Those of one
// part may span less than a [metric.Points] can.
type layout struct {
	Result
	y dense.Matrix
}

// finish turns the outcome of a method into what its Embed returns.
func (s Settings) finish(l layout, err error) (*Result, error) {
	if err != nil {
		return nil, err
	}
	if l.Points, err = metric.NewFlat(l.y.Data, l.y.Cols); err != nil {
		return nil, fmt.Errorf("in the embedding: %w", err)
	}
	s.Progress(1)
	return &l.Result, nil
}
