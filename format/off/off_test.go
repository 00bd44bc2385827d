package off

import (
	"testing"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/formattest"
	"github.com/skeleton/skeleton/metric"
)

var points = []float64{1, 2, 3, 4, 5, 6}

var cases = []formattest.Case{
	{Name: "plain", File: "OFF\n# note\n\n2 1 0\n1 2 3\n4 5 6\n3 0 1 0\n", Columns: "x,y,z", Values: points},
	{Name: "colours", File: "COFF 2 0 0\r\n1 2 3 9 9 9 9\r\n4 5 6 9 9 9 9\r\n", Values: points},
	{Name: "no space", File: "OFF2 0 0\n1 2 3\n4 5 6\n", Values: points},
	{Name: "no keyword", File: "2 0 0\n1 2 3\n4 5 6\n", Values: points},
	{Name: "any dimension", File: "nOFF\n2\n3 0 0\n1 2\n3 4\n5 6\n", Columns: "0,1", Values: points},
	{Name: "false claim", File: "OFF\n2000000000 0 0\n1 2 3\n", Err: frame.ErrMalformed},
	{Name: "false dimension", File: "nOFF\n2000000000 1 0 0\n1\n", Err: frame.ErrMalformed},
	{Name: "short line", File: "OFF\n1 0 0\n1 2\n", Err: frame.ErrMalformed, Message: "line 3"},
	{Name: "binary", File: "OFF BINARY\n", Err: frame.ErrUnsupported},
	{Name: "empty", File: "OFF\n0 0 0\n", Err: metric.ErrEmpty},
}

func TestRead(t *testing.T) { formattest.Run(t, Read, cases) }

func FuzzRead(f *testing.F) { formattest.Fuzz(f, Read, cases) }
