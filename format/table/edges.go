package table

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/columns"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/metric"
)

// ReadEdges reads a table with an edge on each row: two nodes, by number or by
// name, and perhaps a length. Named nodes are numbered as they first appear.
func ReadEdges(ctx context.Context, r io.Reader, o frame.Options) (*frame.Edges, error) {
	text, err := raw.Text(ctx, r, o)
	if err != nil {
		return nil, err
	}
	if err := raw.CheckMarks("a graph of so many edges", text, "\n", 24, o); err != nil {
		return nil, err
	}
	if hasDictionaries(text) {
		text, o.Header = flattenDictionaries(text), new(false)
	}
	t, err := layOut(ctx, text, o)
	if err != nil {
		return nil, err
	}
	if !t.headed && o.Header == nil && columns.Ends(t.namesIn(t.rows[0])) != nil {
		t.promote()
	}
	choice, err := t.edgeColumns()
	if err != nil {
		return nil, err
	}
	lengths := choice
	lengths.Used = choice.Used[2:]
	p, err := t.parser(lengths)
	if err != nil {
		return nil, err
	}
	p.needed = slices.Max(choice.Used) + 1
	e, err := p.readEdges(choice.Used[:2], nil)
	if e == nil && err == nil {
		e, err = p.readEdges(choice.Used[:2], map[string]int32{})
	}
	if err != nil {
		return nil, err
	}
	// Words above words: the first row is an edge if the rest meet it.
	if !t.headed && o.Header == nil && t.numbers == 0 && len(e.Ends) > 2 && slices.Min(e.Ends[2:]) > max(e.Ends[0], e.Ends[1]) {
		return nil, fmt.Errorf("%w: line %d may be an edge or the names of the columns; pass --header or --no-header", frame.ErrAmbiguous, t.rows[0].at)
	}
	f := choice.Frame()
	e.Columns, e.Ignored = f.Columns, f.Ignored
	return e, nil
}

// lengthNames are the names that the length of an edge goes by.
const lengthNames = "length len distance dist weight w cost"

// edgeColumns chooses the two ends and, if there is one, the length.
func (t *table) edgeColumns() (columns.Choice, error) {
	c, err := columns.Listed(t.names, frame.Options{Columns: t.options.Columns})
	if err != nil {
		return c, err
	}
	if c.Used == nil {
		c.Used = columns.Ends(t.names)
		if c.Used == nil && t.width >= 2 {
			c.Used = []int{0, 1}
			if t.headed && t.names[0] == "" && t.width > 2 {
				c.Used = []int{1, 2}
			}
		}
		length := slices.IndexFunc(t.names, func(name string) bool {
			words := columns.Words(name)
			return len(words) > 0 && slices.Contains(strings.Fields(lengthNames), words[0])
		})
		if !t.headed && t.width > 2 && t.kinds[2] == number {
			length = 2
		}
		if length >= 0 && !slices.Contains(c.Used, length) {
			c.Used = append(c.Used, length)
		}
	}
	if len(c.Used) != 2 && len(c.Used) != 3 {
		return c, fmt.Errorf("%w: an edge list has two columns of nodes and perhaps one of lengths; pick them with --columns", metric.ErrShape)
	}
	return c, nil
}

// sparseNumbers is how many node numbers there may be for each end of an edge
// before the numbers are taken as names, so that no row is kept for each.
const sparseNumbers = 8

// readEdges reads the nodes as names if numbers is a map to keep them in. If it
// is nil, readEdges reads them as numbers, and returns nil if they are not.
func (p *parser) readEdges(ends []int, numbers map[string]int32) (*frame.Edges, error) {
	e := new(frame.Edges)
	for s := p.body(); s.scan(); {
		if len(e.Ends)%(1<<16) == 0 && p.ctx.Err() != nil {
			return nil, p.ctx.Err()
		}
		if p.skips(s.row) || string(s.cell(ends[0])) == p.names[ends[0]] && p.repeatsHeader(s.row) {
			continue
		}
		if err := p.checkWidth(s.row); err != nil {
			return nil, err
		}
		if len(p.Used) > 0 {
			var length [1]float64
			switch err := p.readRow(s.row, length[:]); {
			case err != nil:
				return nil, err
			case length[0] < 0:
				return nil, fmt.Errorf("%w: line %d has the length %v; convert weights to lengths, or pick only the nodes with --columns", metric.ErrNegative, s.at, length[0])
			case math.IsNaN(length[0]): // and is to be skipped
				continue
			}
			e.Lengths = append(e.Lengths, length[0])
		}
		for _, column := range ends {
			cell := s.cell(column)
			if len(cell) == 0 {
				return nil, raw.Malformed("line %d has no node in column %s; complete or remove it", s.at, p.Name(column))
			}
			if numbers == nil {
				x, _ := parseNumber(cell, '.')
				node := int32(x)
				if float64(node) != x || node < 0 || cell[0]-'0' > 9 || node == 0 && kindOf(cell) != number {
					return nil, nil
				}
				e.Ends, e.Nodes = append(e.Ends, node), max(e.Nodes, int(node)+1)
				continue
			}
			node, ok := numbers[string(cell)]
			if !ok {
				node = int32(e.Nodes)
				numbers[string(cell)] = node
				e.Names, e.Nodes = append(e.Names, raw.String(cell)), e.Nodes+1
			}
			e.Ends = append(e.Ends, node)
		}
	}
	if len(e.Ends) == 0 {
		return nil, raw.ErrNoRows
	}
	if numbers == nil && e.Nodes > 1024+sparseNumbers*len(e.Ends) {
		return nil, nil
	}
	return e, nil
}
