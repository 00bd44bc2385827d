package table

import (
	"context"
	"fmt"
	"io"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/columns"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/metric"
)

// ReadLabels reads a label for each of n rows, from the column o.Label or else
// the first that is not a row index. The table has a header if it has n+1 rows.
func ReadLabels(ctx context.Context, r io.Reader, n int, o frame.Options) ([]string, error) {
	data, err := raw.Text(ctx, r, o)
	if err != nil {
		return nil, err
	}
	if err := raw.CheckWidth(data, o); err != nil {
		return nil, err
	}
	s := scanner{text: data, delimiter: o.Delimiter}
	if s.delimiter == 0 {
		// A lone label may hold spaces, and no delimiter is found in it.
		if s.delimiter = bestSample(s).delimiter; s.delimiter == ' ' {
			s.delimiter = ','
		}
	}
	rows := 0
	for count := s; count.scan(); {
		rows++
	}
	if n < 1 || rows != n && rows != n+1 {
		return nil, fmt.Errorf("%w: there are %d rows of labels for %d rows of data; give each row one label", metric.ErrShape, rows, n)
	}
	first := s
	first.scan()
	names, column := make([]string, len(first.cells)), 0
	if rows > n {
		s = first
		for i, cell := range first.cells {
			names[i] = raw.String(cell)
		}
		if names[0] == "" {
			column = 1
		}
	}
	choice, err := columns.Listed(names, frame.Options{Label: o.Label})
	if err != nil {
		return nil, err
	}
	if choice.Label >= 0 {
		column = choice.Label
	}
	labels := make([]string, 0, n)
	for s.scan() {
		labels = append(labels, raw.String(s.cell(column)))
	}
	return labels, ctx.Err()
}
