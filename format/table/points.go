package table

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/columns"
	"github.com/skeleton/skeleton/format/internal/raw"
)

// Read reads a table with a point on each row.
func Read(ctx context.Context, r io.Reader, o frame.Options) (*frame.Frame, error) {
	return readPoints(ctx, r, o, math.MaxInt)
}

// ReadXYZ is like [Read] for a scan, in which columns of numbers after the
// third are colours or normals.
func ReadXYZ(ctx context.Context, r io.Reader, o frame.Options) (*frame.Frame, error) {
	return readPoints(ctx, r, o, 3)
}

func readPoints(ctx context.Context, r io.Reader, o frame.Options, mostColumns int) (*frame.Frame, error) {
	t, err := open(ctx, r, o)
	if err != nil {
		return nil, err
	}
	if err := t.findNumberedHeader(); err != nil {
		return nil, err
	}
	if t.width == 1 && o.Columns == nil && o.Decimal == 0 && strings.Contains(t.names[0], ",") && !strings.Contains(t.names[0], ", ") {
		return nil, fmt.Errorf("%w: each row is a single cell, under the name %.40q; remove the quotes around the rows, or pass --decimal comma if there is one column", frame.ErrAmbiguous, t.names[0])
	}
	t.dropTotal()
	ends := columns.Ends(t.names)
	if o.As == frame.Unstated && o.Columns == nil && ends != nil {
		return nil, fmt.Errorf("%w: the header is that of an edge list; pass --as edges, or --as points", frame.ErrAmbiguous)
	}
	choice, err := columns.Choose(t.names, o, func(column int) bool {
		return t.kinds[column] == number && (!t.describes(column) || slices.Contains(ends, column))
	})
	if err != nil {
		return nil, err
	}
	p, err := t.parser(choice)
	if err != nil {
		return nil, err
	}
	if choice.Default {
		if counts, err := p.firstColumnCounts(); err != nil {
			return nil, err
		} else if counts {
			p.Used = p.Used[1:]
		}
		p.Used = p.Used[:min(len(p.Used), mostColumns)]
	}
	return p.read()
}

// describes reports whether a column of numbers is an index or an id, by its
// name, by its lack of one, or by the quotes that R puts around it alone.
func (t *table) describes(column int) bool {
	if columns.Descriptive(t.names[column]) {
		return true
	}
	if t.headed && t.width > 1 {
		// A header that is short of names leaves coordinates without them too.
		return t.names[column] == "" && (column == 0 || t.counts(column))
	}
	if column > 0 || t.width == 1 {
		return false
	}
	return !slices.ContainsFunc(t.rows, func(r row) bool {
		line, _ := cutLine(r.from)
		_, whole := raw.Count(r.cells[0])
		return !whole || line[0] != '"' || bytes.Count(line, []byte{'"'}) != 2
	})
}

// minCounted is the fewest rows in which 1, 2, 3, … is unlikely to be chance.
const minCounted = 5

// counts reports whether a column goes up by one on each row of the sample.
func (t *table) counts(column int) bool {
	if len(t.rows) < minCounted {
		return false
	}
	start, _ := raw.Count(t.rows[0].cell(column))
	for i, r := range t.rows {
		if n, whole := raw.Count(r.cell(column)); !whole || n != start+i {
			return false
		}
	}
	return true
}

// firstColumnCounts reports whether the first of three or more columns numbers
// the rows of the sample. With no header to go by, that is ambiguous. Points
// evenly spaced along a line are taken as they are.
func (p *parser) firstColumnCounts() (bool, error) {
	if len(p.Used) < 3 || !p.counts(p.Used[0]) {
		return false, nil
	}
	value := func(i, column int) float64 {
		x, _ := parseNumber(p.rows[i].cell(column), p.mark)
		return x
	}
	first, last := p.Used[0], p.Used[len(p.Used)-1]
	straight := true
	for i := range p.rows {
		for _, column := range p.Used[1:] {
			step := value(1, column) - value(0, column)
			straight = straight && math.Abs(value(i, column)-value(0, column)-float64(i)*step) <= 1e-3*math.Abs(step)
		}
	}
	if straight || p.headed {
		return !straight, nil
	}
	return false, fmt.Errorf("%w: from line %d on, column %d counts the rows; pass --columns %d-%d if it is an index, or --columns %d-%d if it is a coordinate",
		frame.ErrAmbiguous, p.rows[0].at, first, p.Used[1], last, first, last)
}
