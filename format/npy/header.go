package npy

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/magic"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/internal/record"
)

// maxHeader is far above the size of any header that describes numbers.
const maxHeader = 1 << 20

type header struct {
	size    int64  // in bytes, with the magic
	descr   string // a Python string or list, with what follows it
	fortran bool
	shape   []int
}

func readHeader(r io.Reader) (header, error) {
	prefix := make([]byte, 12)
	if _, err := io.ReadFull(r, prefix[:10]); err != nil || !bytes.HasPrefix(prefix, []byte(magic.NPY)) {
		return header{}, raw.Malformed("it does not start as an NPY file does; write it with numpy.save")
	}
	start := 10
	if prefix[6] > 1 { // Later versions give the length in four bytes.
		start = 12
		_, _ = io.ReadFull(r, prefix[10:]) // A short file fails below.
	}
	length := int64(binary.LittleEndian.Uint32(prefix[8:]))
	text, err := io.ReadAll(io.LimitReader(r, min(length, maxHeader)))
	if err != nil || int64(len(text)) != length {
		return header{}, raw.Malformed("the NPY header is cut short")
	}
	value := func(key string) string {
		_, rest, _ := strings.Cut(strings.ReplaceAll(string(text), `"`, "'"), "'"+key+"':")
		return strings.TrimSpace(rest)
	}
	h := header{size: int64(start) + length, descr: value("descr"), fortran: strings.HasPrefix(value("fortran_order"), "True")}
	shape, _, ok := strings.Cut(value("shape"), ")")
	if !ok || h.descr == "" {
		return h, raw.Malformed("the NPY header lacks a shape or a dtype")
	}
	for _, side := range strings.FieldsFunc(shape, func(r rune) bool { return strings.ContainsRune("(, L", r) }) {
		n, ok := raw.Count([]byte(side))
		if !ok {
			return h, raw.Malformed("the NPY header has the shape %.40q", shape+")")
		}
		h.shape = append(h.shape, n)
	}
	return h, nil
}

func (h header) structured() bool { return h.descr[0] == '[' }

// scalar returns the type of an array that is not structured.
func (h header) scalar() (record.Type, error) {
	code, _, _ := strings.Cut(h.descr[1:], "'")
	if t := parseType(code); t.Valid() {
		return t, nil
	}
	return record.Type{}, unsupportedType(code)
}

func unsupportedType(code string) error {
	return fmt.Errorf("%w: the dtype %.40q is not a plain real number of up to 64 bits; save array.astype(float)", frame.ErrUnsupported, code)
}

func parseType(code string) record.Type {
	if len(code) < 3 {
		return record.Type{}
	}
	size, _ := raw.Count([]byte(code[2:]))
	t := record.Type{Kind: code[1], Size: size, BigEndian: code[0] == '>'}
	switch t.Kind {
	case 'b':
		t.Kind = 'u'
	case 'U':
		t.Size *= 4
	}
	return t
}

// fields returns the numbers in a record of a structured array, and its size.
func (h header) fields() (fields []record.Field, size int, err error) {
	list, _, _ := strings.Cut(h.descr, ")]")
	for item := range strings.SplitSeq(list, "),") {
		parts := strings.Split(item, "'") // ( 'name' , 'code'
		if len(parts) != 5 || strings.TrimSpace(parts[4]) != "" {
			return nil, 0, unsupportedType(item)
		}
		t := parseType(parts[3])
		if t.Size <= 0 || t.Size > maxHeader {
			return nil, 0, unsupportedType(parts[3])
		}
		if t.Valid() {
			fields = append(fields, record.Field{Name: raw.String([]byte(parts[1])), Type: t, Offset: size})
		}
		size += t.Size
	}
	return fields, size, nil
}

func (h header) shapeText() string {
	sides := make([]string, len(h.shape))
	for i, side := range h.shape {
		sides[i] = strconv.Itoa(side)
	}
	return "(" + strings.Join(sides, ", ") + ")"
}
