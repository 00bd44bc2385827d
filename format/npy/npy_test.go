package npy

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"

	"codeberg.org/sbinet/npyio"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/formattest"
	"github.com/skeleton/skeleton/format/internal/magic"
	"github.com/skeleton/skeleton/metric"
)

var le, be = binary.LittleEndian, binary.BigEndian

func file(descr, order, shape, data string) string {
	header := fmt.Sprintf("{'descr': %s, 'fortran_order': %s, 'shape': %s, }\n", descr, order, shape)
	return magic.NPY + "\x01\x00" + formattest.Pack(le, uint16(len(header))) + header + data
}

var (
	square = []float64{1, -2, 3, 4}
	wide   = file("'<f8'", "False", "(2, 2)", formattest.Pack(le, square))
	narrow = file("'|u1'", "False", "(2,)", "\x07\xff")
)

var cases = []formattest.Case{
	{Name: "float64", File: wide, Columns: "0,1", Values: square},
	{Name: "big-endian", File: file("'>f8'", "False", "(2, 2)", formattest.Pack(be, square)), Values: square},
	{Name: "Fortran float32", File: file("'<f4'", "True", "(2, 2)", formattest.Pack(le, []float32{1, 3, -2, 4})), Values: square},
	{Name: "float16", File: file("'<f2'", "False", "(4,)", formattest.Pack(le, []uint16{0x3c00, 0xc100, 1, 0x7e00})), Values: []float64{1, -2.5, 0x1p-24, math.NaN()}},
	{Name: "int8", File: file("'|i1'", "False", "(2L, 2L)", "\x01\xfe\x03\x04"), Values: square},
	{Name: "big-endian int16", File: file("'>i2'", "False", "(2, 2)", formattest.Pack(be, []int16{1, -2, 3, 4})), Values: square},
	{Name: "int64", File: file("'<i8'", "False", "(2, 2)", formattest.Pack(le, []int64{1, -2, 3, 4})), Values: square},
	{Name: "uint8", File: narrow, Values: []float64{7, 255}},
	{Name: "bool", File: file("'|b1'", "False", "(2,)", "\x01\x00"), Values: []float64{1, 0}},
	{Name: "version 3", File: magic.NPY + "\x03\x00" + wide[8:10] + "\x00\x00" + wide[10:], Values: square},
	{
		Name: "records", File: file("[('y', '<i2'), ('tag', '<U1'), ('x', '>f4')]", "False", "(1,)", "\x02\x00a\x00\x00\x00"+formattest.Pack(be, float32(1))),
		Columns: "x,y", Values: []float64{1, 2},
	},
	{Name: "column and label", File: wide, Options: frame.Options{Label: "0"}, Values: []float64{-2, 4}, Labels: []string{"1", "3"}},
	{Name: "objects", File: file("'|O'", "False", "(1,)", "pickle"), Err: frame.ErrUnsupported},
	{Name: "complex", File: file("'<c8'", "False", "(1,)", "12345678"), Err: frame.ErrUnsupported},
	{Name: "three axes", File: file("'|u1'", "False", "(1, 1, 1)", "1"), Err: metric.ErrShape},
	{Name: "no rows", File: file("'<f8'", "False", "(0, 2000000000)", ""), Err: metric.ErrEmpty},
	{Name: "false claim", File: file("'<f8'", "False", "(2000000000, 2000000000)", "1234"), Err: frame.ErrMalformed},
	{Name: "false header length", File: magic.NPY + "\x02\x00\xff\xff\xff\xff{", Err: frame.ErrMalformed},
	{Name: "over the limit", File: narrow, Options: frame.Options{MemoryLimit: 100}, Err: metric.ErrTooLarge},
}

func archive(method uint16, namesAndFiles ...string) string {
	var b bytes.Buffer
	z := zip.NewWriter(&b)
	for member := range slices.Chunk(namesAndFiles, 2) {
		w, _ := z.CreateHeader(&zip.FileHeader{Name: member[0] + ".npy", Method: method})
		w.Write([]byte(member[1]))
	}
	z.Close()
	return b.String()
}

var archiveCases = []formattest.Case{
	{Name: "stored", File: archive(zip.Store, "a", wide), Values: square},
	{Name: "the only wide one", File: archive(zip.Deflate, "a", narrow, "b", wide), Values: square},
	{Name: "by a usual name", File: archive(zip.Deflate, "faces", file("'|u1'", "False", "(1, 3)", "012"), "vertices", wide), Values: square},
	{Name: "asked for", File: archive(zip.Deflate, "a", narrow, "b", wide), Options: frame.Options{Array: "a"}, Values: []float64{7, 255}},
	{Name: "two alike", File: archive(zip.Deflate, "a", wide, "b", wide), Err: frame.ErrAmbiguous, Message: "--array"},
	{Name: "not there", File: archive(zip.Store, "a", wide), Options: frame.Options{Array: "b"}, Err: metric.ErrOption},
}

func TestReadArchive(t *testing.T) { formattest.Run(t, ReadArchive, archiveCases) }

func FuzzReadArchive(f *testing.F) { formattest.Fuzz(f, ReadArchive, archiveCases) }

// The arrays span many blocks, and another implementation is at the far end.
func TestAgreesWithNpyio(t *testing.T) {
	values, singles := make([]float64, 600_000), make([]float32, 600_000)
	for i := range values {
		values[i], singles[i] = float64(i)/4, float32(i)/4
	}
	for _, array := range []any{values, singles} {
		var b bytes.Buffer
		if err := npyio.Write(&b, array); err != nil {
			t.Fatal(err)
		}
		if f, err := Read(t.Context(), &b, frame.Options{}); err != nil || !slices.Equal(f.Values, values) {
			t.Errorf("%T was misread: %v", array, err)
		}
	}
	var b bytes.Buffer
	if err := Write(t.Context(), &b, &frame.Frame{Columns: make([]string, 3), Values: values}); err != nil {
		t.Fatal(err)
	}
	r, err := npyio.NewReader(&b)
	if err != nil {
		t.Fatal(err)
	}
	var back []float64
	if err := r.Read(&back); err != nil || !slices.Equal(back, values) || !slices.Equal(r.Header.Descr.Shape, []int{200_000, 3}) {
		t.Errorf("npyio read the shape %v and other values: %v", r.Header.Descr.Shape, err)
	}
}

func BenchmarkRead(b *testing.B) {
	for _, descr := range []string{"'<f8'", "'<f4'"} {
		data := []byte(file(descr, "False", "(1000000, 3)", string(make([]byte, 24e6))))
		b.Run(descr[2:4], func(b *testing.B) {
			b.SetBytes(24e6)
			for b.Loop() {
				if _, err := Read(b.Context(), bytes.NewReader(data), frame.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestRead(t *testing.T) { formattest.Run(t, Read, cases) }

func FuzzRead(f *testing.F) { formattest.Fuzz(f, Read, cases) }
