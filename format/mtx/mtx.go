package mtx

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/columns"
	"github.com/skeleton/skeleton/format/internal/magic"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/internal/record"
	"github.com/skeleton/skeleton/metric"
)

type matrix struct {
	rows, columns   int
	sparse, pattern bool
	mirror          float64 // 1 if symmetric, -1 if skew, and otherwise 0
	entries         []entry
}

type entry struct {
	row, column int32
	value       float64
}

// maxFill is how many cells of a table there may be for each stored entry, once
// the table is large. Beyond that, the size is only the header's word.
const maxFill = 1000

// Read reads a matrix as a table. The entries that a sparse file leaves out are
// zeros, and those that it repeats are summed.
func Read(ctx context.Context, r io.Reader, o frame.Options) (*frame.Frame, error) {
	m, err := read(ctx, r, o)
	if err != nil {
		return nil, err
	}
	if m.sparse && m.rows == m.columns && o.As == frame.Unstated {
		return nil, fmt.Errorf("%w: a square sparse matrix is often a graph; pass --as edges, --as distances or --as points", frame.ErrAmbiguous)
	}
	if float64(m.rows)*float64(m.columns) > 1<<20+maxFill*float64(len(m.entries)) {
		return nil, fmt.Errorf("%w: %d entries are too few for a dense table of %d by %d; read a graph with --as edges, or reduce the columns first", metric.ErrTooLarge, len(m.entries), m.rows, m.columns)
	}
	values, err := raw.Floats(m.rows, m.columns, o)
	if err != nil {
		return nil, err
	}
	for _, e := range m.entries {
		values[int(e.row)*m.columns+int(e.column)] += e.value
		if e.row != e.column && m.mirror != 0 {
			values[int(e.column)*m.columns+int(e.row)] += m.mirror * e.value
		}
	}
	names := make([]string, m.columns)
	if o.Columns == nil && o.Label == "" {
		choice, err := columns.Choose(names, o, nil)
		if err != nil {
			return nil, err
		}
		f := choice.Frame()
		f.Values = values
		return f, nil
	}
	c, err := record.NewCollector(names, m.rows, len(values), o)
	if err != nil {
		return nil, err
	}
	for row := range m.rows {
		_ = c.Add(func(column int) (float64, error) { return values[row*m.columns+column], nil }) // It is within the limit.
	}
	return c.Frame()
}

// ReadEdges reads a square matrix as a graph, with an edge of that length for
// each entry off the diagonal. The zeros of a dense matrix are no edges. Nodes
// count from 0.
func ReadEdges(ctx context.Context, r io.Reader, o frame.Options) (*frame.Edges, error) {
	m, err := read(ctx, r, o)
	if err != nil {
		return nil, err
	}
	if m.rows != m.columns {
		return nil, fmt.Errorf("%w: the matrix of a graph must be square, not %d by %d", metric.ErrShape, m.rows, m.columns)
	}
	edges := &frame.Edges{Nodes: m.rows}
	for _, e := range m.entries {
		if !m.sparse && e.value == 0 {
			continue
		}
		if e.row == e.column {
			e.value = 0 // It only shows that the node exists.
		}
		edges.Ends, edges.Lengths = append(edges.Ends, e.row, e.column), append(edges.Lengths, e.value)
	}
	return edges, nil
}

func read(ctx context.Context, r io.Reader, o frame.Options) (*matrix, error) {
	text, err := raw.Text(ctx, r, o)
	if err != nil {
		return nil, err
	}
	if err := raw.CheckMarks("a matrix of so many entries", text, "\n", 16, o); err != nil {
		return nil, err
	}
	lines := raw.NewLines(ctx, text, 0)
	m, err := readBanner(lines)
	if err != nil {
		return nil, err
	}
	lines.Comment = '%'
	lines.Next()
	if m.rows, err = lines.Count(0); err != nil {
		return nil, err
	}
	if m.columns, err = lines.Count(1); err != nil {
		return nil, err
	}
	switch {
	case m.rows == 0 || m.columns == 0:
		return nil, raw.ErrNoRows
	case m.mirror != 0 && m.rows != m.columns:
		return nil, lines.Errorf("a symmetric matrix cannot be %d by %d", m.rows, m.columns)
	case m.sparse:
		err = m.readSparse(lines)
	default:
		err = m.readDense(lines)
	}
	if err == nil && lines.Next() {
		err = lines.Errorf("there are more entries than the header says")
	}
	return m, err
}

func readBanner(lines *raw.Lines) (*matrix, error) {
	if !lines.Next() || !strings.EqualFold(lines.Word(0), magic.MTX) {
		return nil, raw.Malformed("it does not start with %s", magic.MTX)
	}
	word := func(i int) string { return strings.ToLower(lines.Word(i)) }
	m := &matrix{sparse: word(2) == "coordinate", pattern: word(3) == "pattern"}
	mirror, known := map[string]float64{"general": 0, "symmetric": 1, "skew-symmetric": -1}[word(4)]
	if !known || word(1) != "matrix" || !m.sparse && word(2) != "array" || word(3) == "complex" {
		return nil, fmt.Errorf("%w: a MatrixMarket %.20q of kind %.20q, %.20q, %.20q; save a matrix of real numbers", frame.ErrUnsupported, word(1), word(2), word(3), word(4))
	}
	m.mirror = mirror
	return m, nil
}

func (m *matrix) readSparse(lines *raw.Lines) error {
	count, err := lines.Count(2)
	if err != nil {
		return err
	}
	for range count {
		if err := lines.Need("entries"); err != nil {
			return err
		}
		row, rowErr := lines.Count(0)
		column, columnErr := lines.Count(1)
		if rowErr != nil || columnErr != nil || row < 1 || row > m.rows || column < 1 || column > m.columns {
			return lines.Errorf("an entry needs a row from 1 to %d and a column from 1 to %d", m.rows, m.columns)
		}
		e := entry{int32(row - 1), int32(column - 1), 1}
		if !m.pattern {
			if e.value, err = lines.Number(2); err != nil {
				return err
			}
		}
		m.entries = append(m.entries, e)
	}
	return nil
}

// readDense reads column by column, and only the lower triangle of a symmetric
// matrix.
func (m *matrix) readDense(lines *raw.Lines) error {
	for column := range m.columns {
		first := 0
		if m.mirror != 0 {
			first = column
		}
		if m.mirror < 0 {
			first++
		}
		for row := first; row < m.rows; row++ {
			if err := lines.Need("entries"); err != nil {
				return err
			}
			value, err := lines.Number(0)
			if err != nil {
				return err
			}
			m.entries = append(m.entries, entry{int32(row), int32(column), value})
		}
	}
	return nil
}
