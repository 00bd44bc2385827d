package table

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/columns"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/metric"
)

// A parser turns the rows of a table into numbers.
type parser struct {
	*table
	columns.Choice
	mark   byte
	needed int   // the fewest cells that a row may have
	vacant []int // columns that were left out only for being empty in the sample
	slots  []int // where each column goes in a row of values, or -1
	// gaps lets cells be missing.
	gaps bool
}

func (t *table) parser(c columns.Choice) (*parser, error) {
	p := &parser{table: t, Choice: c, gaps: t.options.SkipMissing}
	for column, k := range t.kinds {
		// A lost cell would shift the rest, so only labels may be left off.
		if k == number || t.delimiter == ' ' && slices.Contains(c.Used, column) {
			p.needed = column + 1
		}
		if k == missing && c.Default && !slices.Contains(c.Used, column) && !columns.Descriptive(t.names[column]) {
			p.vacant = append(p.vacant, column)
		}
	}
	var err error
	p.mark, err = t.decimalMark(c.Used)
	return p, err
}

// A chunk is a run of whole rows that one goroutine parses.
type chunk struct {
	scanner
	first, rows int // its place among the rows of the table
	labels      []string
}

// chunks cuts the body at line ends outside quotes, and leaves room for as many
// rows as each piece could hold.
func (p *parser) chunks() (chunks []chunk, rows int) {
	for s := p.body(); len(s.text) > 0; {
		end, quotes := 0, 0
		for step := raw.BlockSize; end < len(s.text) && (end == 0 || quotes%2 == 1); step = 0 {
			_, rest := cutLine(s.text[min(end+step, len(s.text)):])
			quotes += bytes.Count(s.text[end:len(s.text)-len(rest)], []byte{'"'})
			end = len(s.text) - len(rest)
		}
		c := chunk{scanner: s, first: rows}
		c.text = s.text[:end]
		lines := bytes.Count(c.text[:end-1], []byte{'\n'}) + 1
		rows += min(lines, end/max(1, p.needed)+1)
		chunks = append(chunks, c)
		s.text, s.line = s.text[end:], s.line+lines
	}
	return chunks, rows
}

// read parses the chosen columns of every row.
func (p *parser) read() (*frame.Frame, error) {
	p.findSlots()
	chunks, room := p.chunks()
	dim := len(p.Used)
	values, err := raw.Floats(room, dim, p.options)
	if err != nil {
		return nil, err
	}
	err = raw.Blocks(p.ctx, p.options, len(chunks), 1, func(_, i, _ int) error {
		c := chunks[i] // a copy, so that neighbours share no cache line
		defer func() { chunks[i] = c }()
		return p.readChunk(&c, values[c.first*dim:])
	})
	if err != nil {
		return nil, err
	}
	f, rows := p.Frame(), 0
	f.Ignored = slices.DeleteFunc(f.Ignored, func(name string) bool { // what a delimiter at the end of each line leaves
		return p.kinds[p.width-1] == missing && name == strconv.Itoa(p.width-1)
	})
	for _, c := range chunks {
		if c.first > rows {
			copy(values[rows*dim:], values[c.first*dim:(c.first+c.rows)*dim])
		}
		rows += c.rows
		f.Labels = append(f.Labels, c.labels...)
	}
	if rows == 0 {
		return nil, raw.ErrNoRows
	}
	f.Values = values[:rows*dim]
	return f, nil
}

func (p *parser) readChunk(c *chunk, values []float64) error {
	dim := len(p.Used)
	labels := map[string]string{}
	for {
		for p.slots != nil && len(c.text) > 0 && p.readPlainRow(&c.scanner, values[c.rows*dim:]) {
			c.rows++
		}
		if !c.scan() {
			return nil
		}
		if p.skips(c.row) {
			continue
		}
		if err := p.checkWidth(c.row); err != nil {
			return err
		}
		if err := p.readRow(c.row, values[c.rows*dim:][:dim]); err != nil {
			if p.repeatsHeader(c.row) {
				continue
			}
			return err
		}
		c.rows++
		if p.Label >= 0 {
			label, ok := labels[string(c.cell(p.Label))]
			if !ok {
				label = raw.String(c.cell(p.Label))
				labels[label] = label
			}
			c.labels = append(c.labels, label)
		}
	}
}

// findSlots prepares readPlainRow, if nothing but numbers is wanted of a row.
func (p *parser) findSlots() {
	slots := slices.Repeat([]int{-1}, p.width)
	for j, column := range p.Used {
		if slots[column] >= 0 {
			return
		}
		slots[column] = j
	}
	if p.Label < 0 && p.vacant == nil && p.delimiter != p.mark {
		p.slots = slots
	}
}

// readPlainRow is a short cut past the scanner for the usual row, which has no
// quotes, no comment and no odd number. For any other it reports false, and
// leaves s where it was.
func (p *parser) readPlainRow(s *scanner, dst []float64) bool {
	line, rest := cutLine(s.text)
	if len(line) > 0 && line[len(line)-1] == '\r' {
		line = line[:len(line)-1]
	}
	if len(dst) < len(p.Used) || p.slots[0] < 0 && commentMark(line) > 0 {
		return false
	}
	for column, slot := range p.slots {
		for len(line) > 0 && line[0] == ' ' {
			line = line[1:]
		}
		var size int
		if slot < 0 {
			if size = s.cellEnd(line); size == 0 && s.delimiter == ' ' || bytes.ContainsAny(line[:size], `"#`) {
				return false
			}
		} else if dst[slot], size = raw.LeadingNumber(line, p.mark); size == 0 {
			return false
		}
		if size == len(line) {
			if column < len(p.slots)-1 {
				return false
			}
			s.text, s.line = rest, s.line+1
			return true
		}
		if line[size] != s.delimiter {
			return false
		}
		line = line[size+1:]
	}
	return false
}

// skips reports whether a row is a comment, and not data whose first cell is a
// label such as "#3".
func (t *table) skips(r row) bool {
	if !r.comment() || t.kinds[0] != text || len(r.cells) != t.width {
		return r.comment()
	}
	count := t.census(r)
	return count[number] == 0 || count[text] > 0 || bytes.HasPrefix(r.from, []byte("# "))
}

// repeatsHeader reports whether a row is the header again, as in files that
// were joined end to end.
func (t *table) repeatsHeader(r row) bool { return t.headed && slices.Equal(t.namesIn(r), t.names) }

func (p *parser) checkWidth(r row) error {
	if len(r.cells) >= p.needed && r.width() <= p.width {
		return nil
	}
	line, _ := cutLine(r.from)
	return fmt.Errorf("%w: line %d (%.40q) has %d cells and other rows have %d; complete or remove it, or name the --delimiter",
		metric.ErrShape, r.at, bytes.TrimSpace(line), r.width(), p.width)
}

func (p *parser) readRow(r row, dst []float64) error {
	gap, placeholders := -1, 0
	for j, column := range p.Used {
		cell := r.cell(column)
		x, ok := parseNumber(cell, p.mark)
		switch {
		case ok && x-x == 0:
			dst[j] = x
			continue
		case !ok && !isMissing(cell):
			return p.notNumber(r, column)
		case math.IsNaN(x):
			placeholders++
		}
		if dst[j] = math.NaN(); gap < 0 {
			gap = column
		}
	}
	// A scanner writes three NaNs where a ray hit nothing.
	if gap >= 0 && !p.gaps && (placeholders != 3 || len(dst) != 3) {
		return p.missing(r, gap)
	}
	for _, column := range p.vacant {
		if cell := r.cell(column); len(cell) > 0 && kindOf(cell) == number {
			return p.missing(p.rows[0], column)
		}
	}
	return nil
}

func (p *parser) missing(r row, column int) error {
	return fmt.Errorf("%w: line %d has %q in column %s; fill it in, skip such rows with --skip-missing, or pick other --columns",
		metric.ErrNotFinite, r.at, r.cell(column), p.Name(column))
}

func (p *parser) notNumber(r row, column int) error {
	remedy := "write a plain number, or pick other --columns"
	switch {
	case kindOf(r.cell(column)) == number:
		remedy = fmt.Sprintf("the decimal mark is taken to be %q, so use one mark throughout or pass --decimal", p.mark)
	case !p.headed && r.at == p.rows[0].at:
		remedy += ", or pass --header if the line names the columns"
	}
	return raw.Malformed("line %d has %.40q in column %s, which is not a number; %s", r.at, r.cell(column), p.Name(column), remedy)
}
