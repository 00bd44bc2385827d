package off

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/internal/record"
)

// Read reads the vertices of an OFF file.
func Read(ctx context.Context, r io.Reader, o frame.Options) (*frame.Frame, error) {
	text, err := raw.Text(ctx, r, o)
	if err != nil {
		return nil, err
	}
	lines := raw.NewLines(ctx, text, '#')
	if !lines.Next() {
		return nil, raw.ErrNoRows
	}
	// The keyword is optional, and some programs leave no space after it.
	prefix, rest, found := bytes.Cut(lines.Words[0], []byte("OFF"))
	if found {
		if lines.Words[0] = rest; len(rest) == 0 {
			lines.Words = lines.Words[1:]
		}
	} else {
		prefix = nil
	}
	if lines.Word(0) == "BINARY" || bytes.ContainsRune(prefix, '4') {
		return nil, fmt.Errorf("%w: binary or homogeneous OFF; export it as plain OFF or as PLY", frame.ErrUnsupported)
	}
	nextCount := func() (int, error) {
		if len(lines.Words) == 0 {
			lines.Next()
		}
		n, err := lines.Count(0)
		if err == nil {
			lines.Words = lines.Words[1:]
		}
		return n, err
	}
	names := strings.Fields("x y z")
	if bytes.ContainsRune(prefix, 'n') {
		dim, err := nextCount()
		if err != nil {
			return nil, err
		}
		if dim < 1 || dim > len(lines.Rest) {
			return nil, lines.Errorf("the file cannot hold a point of %d dimensions", dim)
		}
		names = make([]string, dim)
	}
	count, err := nextCount()
	if err != nil {
		return nil, err
	}
	return record.ReadLines(lines, names, count, func(column int) int { return column }, o)
}
