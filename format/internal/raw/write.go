package raw

import (
	"context"
	"fmt"
	"io"

	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

// WriteRows writes what appendRow gives for each of n rows, in order. The rows,
// of about width numbers each, are formatted in parallel.
func WriteRows(w io.Writer, workers, n, width int, appendRow func(dst []byte, row int) []byte) error {
	grain := max(1, 1<<13/max(1, width))
	buffers := make([][]byte, 4*parallel.Workers(workers))
	for start := 0; start < n; start += grain * len(buffers) {
		count := min(n-start, grain*len(buffers))
		// A batch is brief, and a writer stops the work by failing.
		_ = parallel.For(context.Background(), workers, count, grain, func(_, lo, hi int) {
			buffer := buffers[lo/grain][:0]
			for row := start + lo; row < start+hi; row++ {
				buffer = appendRow(buffer, row)
			}
			buffers[lo/grain] = buffer
		})
		for _, buffer := range buffers[:(count+grain-1)/grain] {
			if _, err := w.Write(buffer); err != nil {
				return err
			}
		}
	}
	return nil
}

// ErrNilWriter is the error for writing to nil.
var ErrNilWriter = fmt.Errorf("%w: the writer is nil", metric.ErrOption)
