package swc

import (
	"bytes"
	"context"
	"io"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/internal/record"
)

// Read reads x, y and z of each sample. The columns id, type, radius and parent
// may be chosen too.
func Read(ctx context.Context, r io.Reader, o frame.Options) (*frame.Frame, error) {
	text, err := raw.Text(ctx, r, o)
	if err != nil {
		return nil, err
	}
	names := strings.Fields("id type x y z radius parent")
	c, err := record.NewCollector(names, 0, 0, o)
	if err != nil {
		return nil, err
	}
	for lines := raw.NewLines(ctx, text, '#'); lines.Next(); {
		if len(lines.Words) == 1 || bytes.HasSuffix(lines.Words[0], []byte(",")) { // Some tracers write commas.
			lines.Words = bytes.Split(bytes.Join(lines.Words, nil), []byte(","))
		}
		if len(lines.Words) < len(names) {
			return nil, lines.Errorf("it has %d values, not the seven of SWC: %s", len(lines.Words), strings.Join(names, ", "))
		}
		if strings.EqualFold(lines.Word(2), "x") { // a header
			continue
		}
		if err := c.Add(lines.Number); err != nil {
			return nil, err
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return c.Frame()
}
