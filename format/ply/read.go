package ply

import (
	"bytes"
	"context"
	"io"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/columns"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/internal/record"
)

// Read reads the vertices of a PLY file. Any property that is not a list may be
// chosen as a coordinate or a label.
func Read(ctx context.Context, r io.Reader, o frame.Options) (*frame.Frame, error) {
	file, err := raw.Section(ctx, r, o)
	if err != nil {
		return nil, err
	}
	lines, offset, err := raw.Head(ctx, file, 0)
	if err != nil {
		return nil, err
	}
	lines.Rest = bytes.TrimPrefix(lines.Rest, []byte("\uFEFF"))
	h, err := readHeader(lines)
	if err != nil {
		return nil, err
	}
	if fields, size := h.vertices.layout(); !h.ascii && size > 0 && h.before == nil {
		choice, err := columns.Choose(record.Names(fields), o, nil)
		if err != nil {
			return nil, err
		}
		return record.Array{File: file, Start: offset(), Len: h.vertices.count, Size: size, Fields: fields}.Read(ctx, choice, o)
	}
	body, err := raw.Bytes(ctx, raw.From(file, offset()), o)
	if err != nil {
		return nil, err
	}
	var source source = &binarySource{body}
	if h.ascii {
		lines.Rest = body
		source = &textSource{lines: lines}
	}
	return h.walk(ctx, source, len(body), o)
}

// walk reads the body one value at a time, as text and lists require.
func (h header) walk(ctx context.Context, s source, size int, o frame.Options) (*frame.Frame, error) {
	fields, _ := h.vertices.layout()
	c, err := record.NewCollector(record.Names(fields), h.vertices.count, size, o)
	if err != nil {
		return nil, err
	}
	var values []float64
	value := func(column int) (float64, error) { return values[column], nil }
	for i, e := range append(h.before, h.vertices) {
		for row := 0; row < e.count && e.properties != nil; row++ {
			if row%4096 == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			if values, err = e.appendRow(values[:0], s); err == nil && i == len(h.before) {
				err = c.Add(value)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return c.Frame()
}

// appendRow appends the values of a row that are not in lists.
func (e element) appendRow(values []float64, s source) ([]float64, error) {
	for _, p := range e.properties {
		if !p.isList() {
			x, err := s.next(p.value)
			if err != nil {
				return nil, err
			}
			values = append(values, x)
			continue
		}
		length, err := s.next(p.length)
		for ; err == nil && length > 0; length-- {
			_, err = s.next(p.value)
		}
		if err != nil {
			return nil, err
		}
	}
	return values, s.endRow()
}

// A source gives the values of the body in order.
type source interface {
	next(record.Type) (float64, error)
	endRow() error
}

type binarySource struct{ rest []byte }

func (s *binarySource) next(t record.Type) (float64, error) {
	if len(s.rest) < t.Size {
		return 0, raw.Malformed("the file ends before the last of its vertices; copy or export it again")
	}
	x := t.Value(s.rest)
	s.rest = s.rest[t.Size:]
	return x, nil
}

func (s *binarySource) endRow() error { return nil }

type textSource struct {
	lines *raw.Lines
	word  int // of the current line; 0 before a row
}

func (s *textSource) next(record.Type) (float64, error) {
	if s.word == 0 {
		if err := s.lines.Need("vertices"); err != nil {
			return 0, err
		}
	}
	s.word++
	return s.lines.Number(s.word - 1)
}

func (s *textSource) endRow() error {
	if s.word < len(s.lines.Words) {
		return s.lines.Errorf("it has %d values and the header describes %d", len(s.lines.Words), s.word)
	}
	s.word = 0
	return nil
}
