package record

import (
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/columns"
	"github.com/skeleton/skeleton/format/internal/raw"
)

// A Collector gathers the chosen columns of records that come one at a time.
type Collector struct {
	choice  columns.Choice
	frame   *frame.Frame
	labels  []float64
	options frame.Options
}

// NewCollector chooses among the named columns. It makes room for the rows that
// a header claims only as far as the bytes that are left could hold them.
func NewCollector(names []string, claimedRows, bytesLeft int, o frame.Options) (*Collector, error) {
	choice, err := columns.Choose(names, o, nil)
	if err != nil {
		return nil, err
	}
	c := &Collector{choice: choice, frame: choice.Frame(), options: o}
	values, err := raw.Floats(max(1, min(claimedRows, bytesLeft/len(names))), len(choice.Used), o)
	if err != nil {
		return nil, err
	}
	c.frame.Values = values[:0]
	return c, nil
}

// Add adds a record, given a way to get the value in a column.
func (c *Collector) Add(value func(column int) (float64, error)) error {
	if err := raw.CheckSize("the table of points", 8*float64(len(c.frame.Values)), c.options); err != nil {
		return err
	}
	for _, column := range c.choice.Used {
		x, err := value(column)
		if err != nil {
			return err
		}
		c.frame.Values = append(c.frame.Values, x)
	}
	if c.choice.Label < 0 {
		return nil
	}
	x, err := value(c.choice.Label)
	c.labels = append(c.labels, x)
	return err
}

// Frame returns the records, and is an error if there are none.
func (c *Collector) Frame() (*frame.Frame, error) {
	if c.frame.Len() == 0 {
		return nil, raw.ErrNoRows
	}
	if c.labels != nil {
		c.frame.Labels = Labels(c.labels)
	}
	return c.frame, nil
}

// ReadLines reads a record from each of the next rows lines, given where in a
// line each column is.
func ReadLines(lines *raw.Lines, names []string, rows int, word func(column int) int, o frame.Options) (*frame.Frame, error) {
	c, err := NewCollector(names, rows, len(lines.Rest), o)
	if err != nil {
		return nil, err
	}
	value := func(column int) (float64, error) { return lines.Number(word(column)) }
	for range rows {
		if err := lines.Need("points"); err != nil {
			return nil, err
		}
		if err := c.Add(value); err != nil {
			return nil, err
		}
	}
	return c.Frame()
}
