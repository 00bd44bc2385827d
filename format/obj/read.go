package obj

import (
	"context"
	"io"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/internal/record"
)

// Read reads x, y and z of each "v" line.
func Read(ctx context.Context, r io.Reader, o frame.Options) (*frame.Frame, error) {
	text, err := raw.Text(ctx, r, o)
	if err != nil {
		return nil, err
	}
	c, err := record.NewCollector([]string{"x", "y", "z"}, 0, 0, o)
	if err != nil {
		return nil, err
	}
	lines := raw.NewLines(ctx, text, '#')
	value := func(column int) (float64, error) { return lines.Number(1 + column) }
	for lines.Next() {
		if string(lines.Words[0]) != "v" {
			continue
		}
		if err := c.Add(value); err != nil {
			return nil, err
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return c.Frame()
}
