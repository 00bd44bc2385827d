// Package record decodes binary arrays of records, in parallel.
package record

import (
	"context"
	"encoding/binary"
	"io"
	"math"
	"math/bits"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/columns"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/internal/parallel"
)

// A Type is a way to store a number.
type Type struct {
	Kind      byte // 'f', 'i' or 'u'
	Size      int  // in bytes
	BigEndian bool
}

// Valid reports whether t can be decoded.
func (t Type) Valid() bool {
	sized := t.Size == 2 || t.Size == 4 || t.Size == 8
	return t.Kind == 'f' && sized || (t.Kind == 'i' || t.Kind == 'u') && (sized || t.Size == 1)
}

// Value decodes the number at the start of b.
func (t Type) Value(b []byte) float64 {
	var word uint64
	switch t.Size {
	case 1:
		word = uint64(b[0])
	case 2:
		word = uint64(binary.LittleEndian.Uint16(b))
	case 4:
		word = uint64(binary.LittleEndian.Uint32(b))
	default:
		word = binary.LittleEndian.Uint64(b)
	}
	spare := (64 - 8*t.Size) & 63
	if t.BigEndian {
		word = bits.ReverseBytes64(word) >> spare
	}
	switch {
	case t.Kind == 'u':
		return float64(word)
	case t.Kind == 'i':
		return float64(int64(word<<spare) >> spare)
	case t.Size == 8:
		return math.Float64frombits(word)
	case t.Size == 4:
		return float64(math.Float32frombits(uint32(word)))
	}
	return half(uint16(word))
}

func half(word uint16) float64 {
	sign, exponent, fraction := 1-2*float64(word>>15), int(word>>10&31), float64(word&1023)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 31:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return math.Inf(int(sign))
	}
	return math.NaN()
}

// decode fills every step-th entry of dst from every stride-th byte of src.
// The three commonest types have loops of their own.
func (t Type) decode(dst []float64, step int, src []byte, stride int) {
	switch t {
	case Type{'f', 4, false}:
		for i, at := 0, 0; i < len(dst); i, at = i+step, at+stride {
			dst[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(src[at:])))
		}
	case Type{'f', 8, false}:
		for i, at := 0, 0; i < len(dst); i, at = i+step, at+stride {
			dst[i] = math.Float64frombits(binary.LittleEndian.Uint64(src[at:]))
		}
	case Type{'i', 4, false}:
		for i, at := 0, 0; i < len(dst); i, at = i+step, at+stride {
			dst[i] = float64(int32(binary.LittleEndian.Uint32(src[at:])))
		}
	default:
		for i, at := 0, 0; i < len(dst); i, at = i+step, at+stride {
			dst[i] = t.Value(src[at:])
		}
	}
}

// A Field is one number of a record.
type Field struct {
	Name string
	Type
	Offset int // within the record
	// Adjust, if not nil, changes every step-th value from stored to meant.
	Adjust func(values []float64, step int)
}

// Names returns the names of the fields.
func Names(fields []Field) []string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = field.Name
	}
	return names
}

// An Array is records of one size, somewhere in a file.
type Array struct {
	File   *io.SectionReader
	Start  int64
	Len    int
	Size   int // of a record, in bytes
	Fields []Field
	// Planar means that each field is stored for all records before the next.
	Planar bool
}

// Check returns an error unless the file is as long as its header claims.
func (a Array) Check() error {
	if a.Len <= 0 || a.Size <= 0 {
		return raw.ErrNoRows
	}
	if room := max(0, a.File.Size()-a.Start) / int64(a.Size); room < int64(a.Len) {
		return raw.Malformed("the header promises %d rows and the file ends after %d; copy or export it again", a.Len, room)
	}
	return nil
}

// Read decodes the chosen fields.
func (a Array) Read(ctx context.Context, c columns.Choice, o frame.Options) (f *frame.Frame, err error) {
	if err := a.Check(); err != nil {
		return nil, err
	}
	f = c.Frame()
	if f.Values, err = a.values(ctx, c.Used, o); err != nil {
		return nil, err
	}
	if c.Label >= 0 {
		labels, err := a.values(ctx, []int{c.Label}, o)
		if err != nil {
			return nil, err
		}
		f.Labels = Labels(labels)
	}
	return f, nil
}

// Labels returns numbers as text. Equal numbers share one string.
func Labels(values []float64) []string {
	labels := make([]string, len(values))
	seen := map[uint64]string{}
	for i, x := range values {
		label, ok := seen[math.Float64bits(x)]
		if !ok {
			label = string(raw.AppendNumber(nil, x))
			seen[math.Float64bits(x)] = label
		}
		labels[i] = label
	}
	return labels
}

func (a Array) values(ctx context.Context, used []int, o frame.Options) ([]float64, error) {
	dim := len(used)
	values, err := raw.Floats(a.Len, dim, o)
	if err != nil {
		return nil, err
	}
	grain := min(a.Len, max(1, raw.BlockSize/a.Size))
	if a.Planar {
		grain = min(a.Len, max(grain, 1024)) // Each field is a read of its own.
	}
	buffers := make([][]byte, parallel.Workers(o.Workers))
	return values, raw.Blocks(ctx, o, a.Len, grain, func(worker, lo, hi int) error {
		if buffers[worker] == nil {
			buffers[worker] = make([]byte, grain*a.Size)
		}
		block := buffers[worker][:(hi-lo)*a.Size]
		if !a.Planar {
			if err := raw.ReadAt(a.File, block, a.Start+int64(lo)*int64(a.Size)); err != nil {
				return err
			}
		}
		for j, column := range used {
			field, dst := a.Fields[column], values[lo*dim+j:hi*dim]
			if a.Planar {
				at := a.Start + int64(field.Offset)*int64(a.Len) + int64(lo)*int64(field.Size)
				if err := raw.ReadAt(a.File, block[:(hi-lo)*field.Size], at); err != nil {
					return err
				}
				field.decode(dst, dim, block, field.Size)
			} else {
				field.decode(dst, dim, block[field.Offset:], a.Size)
			}
			if field.Adjust != nil {
				field.Adjust(dst, dim)
			}
		}
		return nil
	})
}
