// Package gauge checks a user's distances as they are measured, so that the
// loops which measure them need no error path but cancellation.
package gauge

import (
	"cmp"
	"context"
	"errors"

	"github.com/skeleton/skeleton/metric"
)

// A Gauge measures in one space. It is safe for concurrent use.
type Gauge struct {
	space metric.Space
	fail  context.CancelCauseFunc
}

// Run calls work with a gauge for space and a context that the first bad
// distance cancels. It returns that distance's error, or else work's.
func Run(ctx context.Context, space metric.Space, work func(ctx context.Context, g *Gauge) error) error {
	inner, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	err := work(inner, &Gauge{space, fail})
	if cause := context.Cause(inner); cause != nil && !errors.Is(cause, context.Cause(ctx)) {
		return cause
	}
	return err
}

// Len returns the number of rows.
func (g *Gauge) Len() int { return g.space.Len() }

// Distance returns the distance between two rows, or 0 for a bad one. The lower
// row is always passed first, so rounding cannot make the result asymmetric.
func (g *Gauge) Distance(i, j int32) float64 {
	a, b := int(min(i, j)), int(max(i, j))
	d := g.space.Distance(a, b)
	if err := metric.CheckDistance(a, b, d); err != nil {
		g.fail(err)
		return 0
	}
	return d
}

// Watch is like [Run] for work that measures through a space of its own. Once
// its context is done, that space answers 0 without asking the user's, which may
// be slow. Points and matrices were checked when made, and are passed as they
// are, as is nil.
func Watch[T any](ctx context.Context, space metric.Space, work func(context.Context, metric.Space) (T, error)) (result T, err error) {
	switch space.(type) {
	case nil, *metric.Points, *metric.Matrix:
		return work(ctx, space)
	}
	err = Run(ctx, space, func(ctx context.Context, g *Gauge) (err error) {
		result, err = work(ctx, &watched{g, ctx})
		return cmp.Or(ctx.Err(), err)
	})
	if err != nil {
		return *new(T), err
	}
	return result, nil
}

type watched struct {
	*Gauge
	ctx context.Context
}

func (w *watched) Distance(i, j int) float64 {
	if w.ctx.Err() != nil {
		return 0
	}
	return w.Gauge.Distance(int32(i), int32(j))
}
