package pcd

import (
	"context"
	"encoding/binary"
	"io"
	"math"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/columns"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/internal/record"
)

// Read reads a PCD file. Any field of one value may be chosen as a coordinate
// or a label. A point with a NaN is a placeholder.
func Read(ctx context.Context, r io.Reader, o frame.Options) (*frame.Frame, error) {
	file, err := raw.Section(ctx, r, o)
	if err != nil {
		return nil, err
	}
	lines, offset, err := raw.Head(ctx, file, '#')
	if err != nil {
		return nil, err
	}
	h, err := readHeader(lines)
	if err != nil {
		return nil, err
	}
	f, err := h.readBody(ctx, raw.From(file, offset()), lines, o)
	if err != nil {
		return nil, err
	}
	f.Organized = true
	return f, nil
}

type header struct {
	record.Array
	words    []int // where each field is in a line of text
	encoding string
}

func readHeader(lines *raw.Lines) (h header, err error) {
	entries := map[string][]string{}
	for entries["DATA"] == nil {
		if err := lines.Need("header lines"); err != nil {
			return h, err
		}
		key := strings.ToUpper(lines.Word(0))
		for i := 1; i < len(lines.Words); i++ {
			entries[key] = append(entries[key], lines.Word(i))
		}
	}
	number := func(key string, i, unstated int) int {
		if entries[key] == nil {
			return unstated
		}
		if i < len(entries[key]) {
			if n, ok := raw.Count([]byte(entries[key][i])); ok {
				return n
			}
		}
		err = raw.Malformed("the header's %s line lacks a whole number", key)
		return 0
	}
	h.encoding = strings.ToLower(entries["DATA"][0])
	h.Len = number("POINTS", 0, int(min(int64(number("WIDTH", 0, 0))*int64(number("HEIGHT", 0, 1)), math.MaxInt32)))
	word := 0
	for i, name := range entries["FIELDS"] {
		t, count := record.Type{Kind: 'f', Size: number("SIZE", i, 4)}, number("COUNT", i, 1)
		if i < len(entries["TYPE"]) {
			t.Kind = strings.ToLower(entries["TYPE"][i])[0]
		}
		if err == nil && (!t.Valid() || count > raw.BlockSize) {
			err = raw.Malformed("the field %.40q has %d values of type %c and size %d", name, count, t.Kind, t.Size)
		}
		if count == 1 && name != "_" { // "_" is padding.
			h.Fields = append(h.Fields, record.Field{Name: raw.String([]byte(name)), Type: t, Offset: h.Size})
			h.words = append(h.words, word)
		}
		h.Size, word = h.Size+count*t.Size, word+count
	}
	if err == nil && h.Fields == nil {
		err = raw.Malformed("the header names no FIELDS")
	}
	return h, err
}

func (h header) readBody(ctx context.Context, body *io.SectionReader, lines *raw.Lines, o frame.Options) (f *frame.Frame, err error) {
	switch h.encoding {
	case "ascii":
		if lines.Rest, err = raw.Bytes(ctx, body, o); err != nil {
			return nil, err
		}
		return record.ReadLines(lines, record.Names(h.Fields), h.Len, func(column int) int { return h.words[column] }, o)
	case "binary":
		h.File = body
	case "binary_compressed":
		planes, err := h.expand(ctx, body, o)
		if err != nil {
			return nil, err
		}
		h.File, h.Planar = raw.InMemory(planes), true
	default:
		return nil, raw.Malformed("the header gives the encoding as %.40q", h.encoding)
	}
	choice, err := columns.Choose(record.Names(h.Fields), o, nil)
	if err != nil {
		return nil, err
	}
	return h.Read(ctx, choice, o)
}

func (h header) expand(ctx context.Context, body *io.SectionReader, o frame.Options) ([]byte, error) {
	data, err := raw.Bytes(ctx, body, o)
	if err != nil {
		return nil, err
	}
	if len(data) < 8 || int64(binary.LittleEndian.Uint32(data)) > int64(len(data)-8) {
		return nil, raw.Malformed("the compressed points are cut short; copy or export the file again")
	}
	packed, size := data[8:][:binary.LittleEndian.Uint32(data)], int64(binary.LittleEndian.Uint32(data[4:]))
	if err := raw.CheckSize("the expanded file", float64(size), o); err != nil {
		return nil, err
	}
	if lzfSize(packed) != size {
		return nil, raw.Malformed("the compressed points are damaged; copy or export the file again")
	}
	return lzfExpand(packed, size), nil
}
