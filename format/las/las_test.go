package las

import (
	"encoding/binary"
	"strings"
	"testing"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/formattest"
	"github.com/skeleton/skeleton/format/internal/magic"
	"github.com/skeleton/skeleton/metric"
)

// file returns one point of class 5 and intensity 9, after a record that names EPSG:32616.
func file(minor, pointFormat byte, count uint64) string {
	pack := func(values ...any) string { return formattest.Pack(binary.LittleEndian, values...) }
	keys := pack(make([]byte, 18), uint16(34735), uint16(16), make([]byte, 32), []uint16{1, 1, 0, 1, 3072, 0, 1, 32616})
	header := make([]byte, 375)
	copy(header, magic.LAS)
	copy(header[24:], []byte{1, minor})
	copy(header[94:], pack(uint16(len(header)), uint32(len(header)+len(keys)), uint32(1), pointFormat, uint16(30)))
	copy(header[131:], pack(0.25, 0.5, 0.125, 5e6, 4e6, 0.0))
	if minor < 4 {
		copy(header[107:], pack(uint32(count)))
	} else {
		copy(header[247:], pack(count))
	}
	class := []byte{0, 5 | 0x80, 0}
	if pointFormat >= 6 {
		class = []byte{0, 0xff, 5}
	}
	return string(header) + keys + pack([]int32{1, -1, 8}, uint16(9), class, make([]byte, 13))
}

var point = []float64{5000000.25, 3999999.5, 1}

var cases = []formattest.Case{
	{Name: "1.2", File: file(2, 1, 1), Options: frame.Options{Label: "classification"}, Values: point, Labels: []string{"5"}},
	{Name: "1.4", File: file(4, 6, 1), Options: frame.Options{Label: "classification"}, Values: point, Labels: []string{"5"}},
	{Name: "columns", File: file(0, 0, 1), Options: frame.Options{Columns: []string{"z", "intensity"}}, Values: []float64{1, 9}},
	{Name: "LAZ", File: file(2, 0x83, 1), Err: frame.ErrUnsupported, Message: "pdal translate"},
	{Name: "false claim", File: file(4, 6, 1<<60), Err: frame.ErrMalformed},
	{Name: "no points", File: file(4, 6, 0), Err: metric.ErrEmpty},
	{Name: "cut short", File: magic.LAS, Err: frame.ErrMalformed},
}

func TestCRS(t *testing.T) {
	if f, err := Read(t.Context(), strings.NewReader(file(2, 1, 1)), frame.Options{}); err != nil || f.CRS != "EPSG:32616" {
		t.Errorf("got %+v, %v", f, err)
	}
}

func TestRead(t *testing.T) { formattest.Run(t, Read, cases) }

func FuzzRead(f *testing.F) { formattest.Fuzz(f, Read, cases) }
