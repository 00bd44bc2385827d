package ply

import (
	"encoding/binary"
	"strings"
	"testing"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/formattest"
	"github.com/skeleton/skeleton/metric"
)

const xyz = "element vertex 2\nproperty float x\nproperty double y\nproperty short z\n"

func rows(order binary.ByteOrder, between string) string {
	return formattest.Pack(order, float32(1), 2.5, int16(-3)) + between + formattest.Pack(order, float32(4), 5.0, int16(6)) + between
}

var (
	points = []float64{1, 2.5, -3, 4, 5, 6}
	ascii  = "ply\nformat ascii 1.0\ncomment end_header\n" + xyz + "property uchar class\nelement face 1\nproperty list uchar int v\nend_header\n1 2.5 -3 7\n4 5 6 8\n3 0 1 0\n"
	little = "ply\nformat binary_little_endian 1.0\n"
)

var cases = []formattest.Case{
	{Name: "ascii", File: ascii, Columns: "x,y,z", Values: points},
	{Name: "Windows", File: "\uFEFF" + strings.ReplaceAll(ascii, "\n", "\r\n"), Values: points},
	{Name: "carriage returns", File: strings.ReplaceAll(ascii, "\n", "\r"), Values: points},
	{Name: "label", File: ascii, Options: frame.Options{Label: "class"}, Values: points, Labels: []string{"7", "8"}},
	{Name: "little-endian", File: little + xyz + "end_header\n" + rows(binary.LittleEndian, ""), Values: points},
	{Name: "big-endian", File: "ply\nformat binary_big_endian 1.0\n" + xyz + "end_header\n" + rows(binary.BigEndian, ""), Values: points},
	{Name: "list among the vertices", File: little + xyz + "property list uchar uchar n\nend_header\n" + rows(binary.LittleEndian, "\x02ab"), Values: points},
	{Name: "faces first", File: little + "element face 2\nproperty list uchar uchar v\n" + xyz + "end_header\n\x01a\x00" + rows(binary.LittleEndian, ""), Values: points},
	{Name: "false claim", File: little + "element vertex 2000000000\nproperty float x\nend_header\n1234", Err: frame.ErrMalformed, Message: "ends after 1"},
	{Name: "false claim in text", File: "ply\nformat ascii 1.0\nelement vertex 2000000000\nproperty float x\nend_header\n1\n", Err: frame.ErrMalformed},
	{Name: "bad number", File: strings.Replace(ascii, "2.5", "2,5", 1), Err: frame.ErrMalformed, Message: "line 12"},
	{Name: "no vertices", File: little + "end_header\n", Err: metric.ErrEmpty},
}

func TestWrite(t *testing.T) {
	g, notes := formattest.Graph()
	file := formattest.Written(t, Write, g, notes)
	formattest.Run(t, Read, []formattest.Case{{
		File: file, Options: frame.Options{Columns: []string{"x", "y", "radius"}},
		Values: []float64{0, 0, 1, 4, 0, 0.5, 10, 0, 0.5, 20, 20, 0, 7, 4, 0.5, 14, 0, 0.25, 14, 3, 0.25},
	}})
	if !strings.Contains(file, "element edge 7\n") || !strings.HasSuffix(file, "\n0 1 0\n1 4 1\n4 2 1\n1 2 2\n2 5 3\n5 6 3\n6 2 3\n") {
		t.Errorf("wrong edges in\n%s", file)
	}
}

func TestRead(t *testing.T) { formattest.Run(t, Read, cases) }

func FuzzRead(f *testing.F) { formattest.Fuzz(f, Read, cases) }
