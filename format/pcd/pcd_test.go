package pcd

import (
	"encoding/binary"
	"math"
	"strings"
	"testing"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/formattest"
	"github.com/skeleton/skeleton/metric"
)

const head = "# .PCD v0.7\nFIELDS h x y z\nSIZE 1 4 4 8\nTYPE U F F F\nCOUNT 2 1 1 1\nWIDTH 1\nHEIGHT 2\nDATA "

func pack(values ...any) string { return formattest.Pack(binary.LittleEndian, values...) }

var (
	points = []float64{1, 1, 3, 1, 1, 6}
	// Eight literal bytes, an overlapping copy of twelve, and sixteen literal bytes.
	packed = "\x07abcd" + pack(float32(1)) + "\xe0\x03\x03" + "\x0f" + pack(3.0, 6.0)
)

var cases = []formattest.Case{
	{Name: "ascii", File: head + "ascii\n7 7 1 1 3\n7 7 nan nan nan\n", Values: []float64{1, 1, 3, math.NaN(), math.NaN(), math.NaN()}},
	{Name: "carriage returns", File: strings.ReplaceAll(head, "\n", "\r") + "ascii\r7 7 1 1 3\r7 7 1 1 6\r", Values: points},
	{Name: "binary", File: head + "binary\nab" + pack([]float32{1, 1}, 3.0) + "cd" + pack([]float32{1, 1}, 6.0), Columns: "x,y,z", Values: points},
	{Name: "compressed", File: head + "binary_compressed\n" + pack(uint32(len(packed)), uint32(36)) + packed, Values: points},
	{Name: "false size", File: head + "binary_compressed\n" + pack(uint32(len(packed)), uint32(4e9)) + packed, Err: frame.ErrMalformed},
	{Name: "copy from before the start", File: head + "binary_compressed\n" + pack(uint32(2), uint32(3)) + "\x20\x00", Err: frame.ErrMalformed},
	{Name: "false claim", File: strings.Replace(head, "WIDTH 1", "WIDTH 2000000000", 1) + "binary\n", Err: frame.ErrMalformed},
	{Name: "no points", File: "POINTS 0\n" + head + "ascii\n", Err: metric.ErrEmpty},
}

func TestRead(t *testing.T) { formattest.Run(t, Read, cases) }

func FuzzRead(f *testing.F) { formattest.Fuzz(f, Read, cases) }
