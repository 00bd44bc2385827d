package raw

import (
	"context"
	"fmt"
	"io"

	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

// An Output writes a file a piece at a time. After an error, or once its context
// is done, it writes nothing more.
type Output struct {
	ctx     context.Context
	w       io.Writer
	workers int
	err     error
}

// NewOutput returns an Output to w that formats rows on so many workers.
func NewOutput(ctx context.Context, w io.Writer, workers int) *Output {
	o := &Output{ctx: ctx, w: w, workers: parallel.Workers(workers), err: ctx.Err()}
	if w == nil {
		o.err = fmt.Errorf("%w: the writer is nil", metric.ErrOption)
	}
	return o
}

// Err returns the first error.
func (o *Output) Err() error { return o.err }

// Printf writes as fmt.Fprintf does.
func (o *Output) Printf(format string, args ...any) {
	if o.err == nil {
		_, o.err = fmt.Fprintf(o.w, format, args...)
	}
}

// Rows writes what appendRow gives for each of n rows, in order. The rows, of
// about width numbers each, are formatted in parallel.
func (o *Output) Rows(n, width int, appendRow func(dst []byte, row int) []byte) {
	grain := max(1, 1<<13/max(1, width))
	buffers := make([][]byte, 4*o.workers)
	for start := 0; start < n && o.err == nil; start += grain * len(buffers) {
		count := min(n-start, grain*len(buffers))
		o.err = parallel.For(o.ctx, o.workers, count, grain, func(_, lo, hi int) {
			buffer := buffers[lo/grain][:0]
			for row := start + lo; row < start+hi; row++ {
				buffer = appendRow(buffer, row)
			}
			buffers[lo/grain] = buffer
		})
		for i := 0; i*grain < count && o.err == nil; i++ {
			_, o.err = o.w.Write(buffers[i])
		}
	}
}

// List is like Rows, with commas between the rows.
func (o *Output) List(n, width int, appendRow func(dst []byte, row int) []byte) {
	o.Rows(n, width, func(dst []byte, row int) []byte {
		if row > 0 {
			dst = append(dst, ',')
		}
		return appendRow(dst, row)
	})
}
