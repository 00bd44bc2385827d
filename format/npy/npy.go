package npy

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/columns"
	"github.com/skeleton/skeleton/format/internal/magic"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/internal/record"
	"github.com/skeleton/skeleton/metric"
)

// Read reads an NPY array.
func Read(ctx context.Context, r io.Reader, o frame.Options) (*frame.Frame, error) {
	file, err := raw.Section(ctx, r, o)
	if err != nil {
		return nil, err
	}
	h, err := readHeader(io.NewSectionReader(file, 0, file.Size()))
	if err != nil {
		return nil, err
	}
	array, err := h.array(file, o)
	if err != nil {
		return nil, err
	}
	choice, err := columns.Choose(record.Names(array.Fields), o, func(column int) bool { return !columns.Descriptive(array.Fields[column].Name) })
	if err != nil {
		return nil, err
	}
	native := record.Type{Kind: 'f', Size: 8, BigEndian: cpu.IsBigEndian}
	if h.structured() || h.fortran || array.Fields[0].Type != native || !choice.Default || choice.Label >= 0 {
		return array.Read(ctx, choice, o)
	}
	// The file already holds the values as memory does.
	f := choice.Frame()
	if f.Values, err = raw.Floats(array.Len, len(array.Fields), o); err != nil {
		return nil, err
	}
	memory := unsafe.Slice((*byte)(unsafe.Pointer(&f.Values[0])), 8*len(f.Values))
	if err := raw.Fill(ctx, memory, file, array.Start, o); err != nil {
		return nil, err
	}
	return f, nil
}

// array describes the data after the header, which it checks against the file.
func (h header) array(file *io.SectionReader, o frame.Options) (a record.Array, err error) {
	if len(h.shape) == 0 || len(h.shape) > 2 || len(h.shape) == 2 && h.structured() {
		return a, fmt.Errorf("%w: the array has the shape %s; reshape it to one row for each point", metric.ErrShape, h.shapeText())
	}
	a = record.Array{File: file, Start: h.size, Len: h.shape[0]}
	if h.structured() {
		if a.Fields, a.Size, err = h.fields(); err != nil {
			return a, err
		}
		return a, a.Check()
	}
	t, err := h.scalar()
	if err != nil {
		return a, err
	}
	dim := 1
	if len(h.shape) == 2 {
		dim = h.shape[1]
	}
	a.Size, a.Planar = dim*t.Size, h.fortran
	if err := a.Check(); err != nil {
		return a, err
	}
	const bytesPerColumn = 128 // its field, name and place in the choice
	if err := raw.CheckSize("an array of shape "+h.shapeText(), bytesPerColumn*float64(dim), o); err != nil {
		return a, err
	}
	a.Fields = make([]record.Field, dim)
	for j := range a.Fields {
		a.Fields[j] = record.Field{Type: t, Offset: j * t.Size}
	}
	return a, nil
}

// Write writes the values of f as an array of float64.
func Write(ctx context.Context, w io.Writer, f *frame.Frame) error {
	if f.Len() == 0 {
		return metric.Check(nil)
	}
	dim := len(f.Columns)
	const length = 118 // With the 10 bytes before it, the data start at a multiple of 64.
	dictionary := fmt.Sprintf("{'descr': '<f8', 'fortran_order': False, 'shape': (%d, %d), }", f.Len(), dim)
	out := raw.NewOutput(ctx, w, 1)
	out.Printf("%s\x01\x00%c\x00%-*s\n", magic.NPY, length, length-1, dictionary)
	out.Rows(f.Len()*dim, 1, func(dst []byte, i int) []byte {
		return binary.LittleEndian.AppendUint64(dst, math.Float64bits(f.Values[i]))
	})
	return out.Err()
}
