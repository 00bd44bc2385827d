package format

import (
	"context"
	"fmt"
	"slices"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/metric"
)

// Extract returns the skeleton of the input, with an entry of Phi for each row
// of the file. Options such as WithBase count only the rows that were kept:
// see [Input.Row] and [Kept].
func (in *Input) Extract(ctx context.Context, opts ...skeleton.Option) (g *skeleton.Graph, err error) {
	if in != nil && in.Graph != nil {
		g, err = skeleton.ExtractGraph(ctx, in.Graph, opts...)
	} else {
		g, err = skeleton.ExtractSpace(ctx, in.Space(), opts...)
	}
	if err != nil || len(in.Skipped) == 0 {
		return g, err
	}
	return g.InsertRows(in.Skipped)
}

// Row returns where a row of the file is among the rows that were kept.
func (in *Input) Row(fileRow int) (int, error) {
	if fileRow < 0 || fileRow >= in.Len() {
		return 0, fmt.Errorf("%w: there is no row %d; the rows are 0 to %d", metric.ErrOption, fileRow, in.Len()-1)
	}
	before, skipped := slices.BinarySearch(in.Skipped, fileRow)
	if skipped {
		return 0, fmt.Errorf("%w: row %d was skipped; pick another", metric.ErrOption, fileRow)
	}
	return fileRow - before, nil
}

// Kept takes a value for each row of the file, such as Labels or Phi, and
// returns those of the rows that were kept. The result may be values itself.
func Kept[T any](in *Input, values []T) (kept []T) {
	if in == nil || len(in.Skipped) == 0 {
		return values
	}
	skipped := in.Skipped
	for row, value := range values {
		if len(skipped) > 0 && skipped[0] == row {
			skipped = skipped[1:]
		} else {
			kept = append(kept, value)
		}
	}
	return kept
}

// Aligned undoes [Kept]. It gives the skipped rows the value gap.
func Aligned[T any](in *Input, kept []T, gap T) []T {
	if in == nil || len(in.Skipped) == 0 {
		return kept
	}
	values := make([]T, 0, len(kept)+len(in.Skipped))
	for _, row := range in.Skipped {
		run := min(max(row-len(values), 0), len(kept))
		values, kept = append(append(values, kept[:run]...), gap), kept[run:]
	}
	return append(values, kept...)
}
