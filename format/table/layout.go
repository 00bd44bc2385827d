package table

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/metric"
)

// A table is text whose layout has been found.
type table struct {
	ctx     context.Context
	options frame.Options
	whole   scanner // at the first line
	sample          // its rows start with the first row of data
	kinds   []kind
	names   []string // "" for a column that has none
	headed  bool
}

func open(ctx context.Context, r io.Reader, o frame.Options) (*table, error) {
	data, err := raw.Text(ctx, r, o)
	if err != nil {
		return nil, err
	}
	return layOut(ctx, data, o)
}

// layOut finds a table's delimiter, the kinds of its columns, and its header if
// that is made of words.
func layOut(ctx context.Context, data []byte, o frame.Options) (*table, error) {
	if o.Decimal != 0 && o.Decimal != '.' && o.Decimal != ',' {
		return nil, fmt.Errorf("%w: the decimal mark must be a point or a comma, not %q", metric.ErrOption, o.Decimal)
	}
	if err := raw.CheckWidth(data, o); err != nil {
		return nil, err
	}
	t := &table{ctx: ctx, options: o, whole: scanner{text: bytes.TrimRight(data, "\x1a"), delimiter: o.Delimiter, line: 1}}
	// Excel names the delimiter in a first line such as "sep=;".
	if line, rest := cutLine(t.whole.text); bytes.HasPrefix(line, []byte("sep=")) && len(line) > 4 {
		t.whole = scanner{text: rest, delimiter: line[4], line: 2}
	}
	t.sample = bestSample(t.whole)
	if len(t.rows) == 0 {
		return nil, raw.ErrNoRows
	}
	t.whole.delimiter = t.delimiter
	t.names = make([]string, t.width)
	t.classify()
	return t, t.findHeader()
}

// body returns a scanner at the first row of data.
func (t *table) body() scanner {
	if len(t.rows) == 0 {
		return scanner{}
	}
	return scanner{text: t.rows[0].from, delimiter: t.delimiter, line: t.rows[0].at}
}

// classify gives each column the kind of most of its cells. Only rows that hold
// a number vote, if there are any, so that titles do not outvote a short table.
func (t *table) classify() {
	votes := make([][3]int, t.width)
	for _, r := range t.rows {
		if len(r.cells) != t.width || t.numbers > 0 && !slices.ContainsFunc(r.cells, func(cell []byte) bool { return kindOf(cell) == number }) {
			continue
		}
		for column, cell := range r.cells {
			votes[column][looseKindOf(cell)]++
		}
	}
	t.kinds = make([]kind, t.width)
	for column, count := range votes {
		switch {
		case count[text] > count[number]:
			t.kinds[column] = text
		case count[number] > 0:
			t.kinds[column] = number
		}
	}
}

// census counts the cells of each kind that a row has in the columns of numbers.
func (t *table) census(r row) (count [3]int) {
	for column, k := range t.kinds {
		if k == number {
			count[looseKindOf(r.cell(column))]++
		}
	}
	return count
}

// dropTotal cuts off a last row of sums, as a spreadsheet has.
func (t *table) dropTotal() {
	body := bytes.TrimRight(t.body().text, " \t\r\n,;")
	start := bytes.LastIndexByte(body, '\n') + 1
	last := scanner{text: body[start:], delimiter: t.delimiter}
	if start == 0 || !last.scan() {
		return
	}
	column := slices.IndexFunc(last.cells, func(cell []byte) bool { return len(cell) > 0 })
	word := last.cells[column]
	if !slices.Contains([]string{"total", "totals", "grand total", "sum"}, strings.ToLower(strings.TrimSuffix(string(word), ":"))) {
		return
	}
	if !bytes.Contains(body[:start], word) { // Otherwise it is a label like any other.
		t.rows = slices.DeleteFunc(t.rows, func(r row) bool { return cap(r.from) <= cap(body[start:]) })
		for i, r := range t.rows {
			t.rows[i].from = r.from[:cap(r.from)-cap(body[start:])]
		}
	}
}
