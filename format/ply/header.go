package ply

import (
	"fmt"
	"strings"

	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/internal/record"
	"github.com/skeleton/skeleton/metric"
)

type header struct {
	ascii    bool
	before   []element // those stored ahead of the vertices
	vertices element
}

type element struct {
	name       string
	count      int
	properties []property
}

type property struct {
	name   string
	value  record.Type
	length record.Type // of a list, and otherwise zero
}

func (p property) isList() bool { return p.length.Valid() }

// layout returns the properties that are not lists, and the size of a binary
// row, or 0 if lists make it vary.
func (e element) layout() (fields []record.Field, size int) {
	for _, p := range e.properties {
		if !p.isList() {
			fields = append(fields, record.Field{Name: p.name, Type: p.value, Offset: size})
			size += p.value.Size
		}
	}
	if len(fields) < len(e.properties) {
		size = 0
	}
	return fields, size
}

func readHeader(lines *raw.Lines) (h header, err error) {
	if !lines.Next() || !strings.EqualFold(lines.Word(0), "ply") {
		return h, raw.Malformed(`it does not start with "ply"`)
	}
	var elements []element
	var encoding string
	for lines.Word(0) != "end_header" {
		if err := lines.Need("header lines"); err != nil {
			return h, err
		}
		switch lines.Word(0) {
		case "format":
			encoding = lines.Word(1)
		case "element":
			count, err := lines.Count(2)
			if err != nil {
				return h, err
			}
			elements = append(elements, element{name: lines.Word(1), count: count})
		case "property":
			p, ok := parseProperty(lines, encoding == "binary_big_endian")
			if !ok || elements == nil {
				return h, lines.Errorf("a property needs an element above it, a known type and a name")
			}
			last := &elements[len(elements)-1]
			last.properties = append(last.properties, p)
		}
	}
	if encoding != "ascii" && encoding != "binary_little_endian" && encoding != "binary_big_endian" {
		return h, raw.Malformed("the header gives the format as %.40q", encoding)
	}
	h.ascii = encoding == "ascii"
	for _, e := range elements {
		if strings.EqualFold(e.name, "vertex") {
			h.vertices = e
			return h, nil
		}
		h.before = append(h.before, e)
	}
	return h, fmt.Errorf("%w: the file has no vertex element", metric.ErrEmpty)
}

func parseProperty(lines *raw.Lines, bigEndian bool) (p property, ok bool) {
	at := 1
	if lines.Word(1) == "list" {
		if p.length, at = parseType(lines.Word(2), bigEndian), 3; !p.isList() {
			return p, false
		}
	}
	p.value, p.name = parseType(lines.Word(at), bigEndian), raw.String([]byte(lines.Word(at+1)))
	return p, p.value.Valid() && p.name != ""
}

func parseType(name string, bigEndian bool) record.Type {
	t := record.Type{Kind: 'i', BigEndian: bigEndian}
	if signed, ok := strings.CutPrefix(name, "u"); ok {
		t.Kind, name = 'u', signed
	}
	switch name {
	case "char", "int8":
		t.Size = 1
	case "short", "int16":
		t.Size = 2
	case "int", "int32":
		t.Size = 4
	case "int64":
		t.Size = 8
	case "float", "float32":
		t.Kind, t.Size = 'f', 4
	case "double", "float64":
		t.Kind, t.Size = 'f', 8
	}
	return t
}
