package swc

import (
	"slices"
	"strings"
	"testing"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/formattest"
	"github.com/skeleton/skeleton/metric"
)

var points = []float64{1, 2, 3, 4, 5, 6}

var cases = []formattest.Case{
	{Name: "plain", File: "# note\n1 1 1 2 3 0.5 -1\n2 3 4 5 6 0.5 1 extra\n", Options: frame.Options{Label: "type"}, Values: points, Labels: []string{"1", "3"}},
	{Name: "commas and a header", File: "n,type,X,Y,Z,r,parent\n1,1,1,2,3,0.5,-1\n2, 3, 4, 5, 6, 0.5, 1\n", Values: points},
	{Name: "short line", File: "1 1 1 2 3 0.5 -1\n2 3 4 5 6\n", Err: frame.ErrMalformed, Message: "line 2"},
	{Name: "empty", File: "# nothing\n", Err: metric.ErrEmpty},
}

func TestWrite(t *testing.T) {
	g, notes := formattest.Graph()
	// The thickest node is at x = 0, and row 4 is beyond x = 10.
	for _, notes.Roots = range [][]int{nil, {4}} {
		file := formattest.Written(t, Write, g, notes)
		f, err := Read(t.Context(), strings.NewReader(file), frame.Options{Columns: []string{"id", "parent", "x", "y"}})
		if err != nil {
			t.Fatal(err)
		}
		roots, id := 0, 0.0
		for sample := range slices.Chunk(f.Values, 4) {
			if id++; sample[0] != id || sample[1] >= id {
				t.Errorf("sample %v is out of order", sample)
			}
			if sample[1] == -1 {
				roots++
			}
		}
		if roots != 2 || strings.Count(file, "# Cut a loop") != 2 || (f.Values[2] >= 10) != (notes.Roots != nil) {
			t.Errorf("want 2 trees, 2 cuts and a root near the rows %v in\n%s", notes.Roots, file)
		}
	}
}

func TestRead(t *testing.T) { formattest.Run(t, Read, cases) }

func FuzzRead(f *testing.F) { formattest.Fuzz(f, Read, cases) }
