package table

import (
	"context"
	"io"
	"math"
	"slices"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/columns"
	"github.com/skeleton/skeleton/format/internal/record"
)

// ReadDistances reads a matrix, with or without names for its rows and
// columns. Row names become labels. Either triangle and the diagonal may be
// left blank.
func ReadDistances(ctx context.Context, r io.Reader, o frame.Options) (*frame.Frame, error) {
	t, err := open(ctx, r, o)
	if err != nil {
		return nil, err
	}
	// An empty corner means that the names are numbers, unless it starts a
	// blank diagonal.
	if !t.headed && o.Header == nil && len(t.rows) > 1 && len(t.rows[0].cells[0]) == 0 && len(t.rows[1].cell(1)) > 0 {
		t.promote()
	}
	choice, err := columns.Listed(t.names, o)
	if err != nil {
		return nil, err
	}
	if choice.Used == nil {
		if choice.Label < 0 && t.width > 1 && (t.kinds[0] == text || t.describes(0)) {
			choice.Label = 0
		}
		for column, k := range t.kinds {
			if column != choice.Label && k != text {
				choice.Used = append(choice.Used, column)
			}
		}
	}
	p, err := t.parser(choice)
	if err != nil {
		return nil, err
	}
	p.gaps = true
	f, err := p.read()
	if err != nil {
		return nil, err
	}
	square(f, !t.headed && o.Header == nil)
	return f, nil
}

// square removes from an almost square matrix what its shape shows to be no
// distances, and fills in the blanks that symmetry gives.
func square(f *frame.Frame, mayHaveHeader bool) {
	dropColumn := func(column int) (dropped []float64) {
		dim, kept := len(f.Columns), f.Values[:0]
		for row := range slices.Chunk(f.Values, dim) {
			dropped = append(dropped, row[column])
			kept = append(append(kept, row[:column]...), row[column+1:]...)
		}
		f.Columns, f.Values = slices.Delete(f.Columns, column, column+1), kept
		return dropped
	}
	blank := func(column int) bool {
		for i := column; i < len(f.Values); i += len(f.Columns) {
			if !math.IsNaN(f.Values[i]) {
				return false
			}
		}
		return true
	}
	if f.Len() < 2 {
		return
	}
	if last := len(f.Columns) - 1; last >= f.Len() && blank(last) { // after a delimiter at the end of each line
		dropColumn(last)
	}
	switch dim := len(f.Columns); {
	case dim == f.Len()+1 && f.Labels == nil:
		f.Labels = record.Labels(dropColumn(0))
	case dim+1 == f.Len() && dim > 1 && mayHaveHeader:
		f.Values = f.Values[dim:]
		if f.Labels != nil {
			f.Labels = f.Labels[1:]
		}
	}
	n := f.Len()
	if n != len(f.Columns) {
		return
	}
	for at, d := range f.Values {
		if !math.IsNaN(d) {
			continue
		}
		if i, j := at/n, at%n; i == j {
			f.Values[at] = 0
		} else {
			f.Values[at] = f.Values[j*n+i]
		}
	}
}
