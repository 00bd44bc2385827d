package mtx

import (
	"slices"
	"strings"
	"testing"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/formattest"
	"github.com/skeleton/skeleton/format/internal/magic"
	"github.com/skeleton/skeleton/metric"
)

const (
	banner = magic.MTX + " matrix "
	graph  = banner + "coordinate real symmetric\n% note\n3 3 3\n1 1 -4\n2 1 0.5\n3 2 2\n"
)

var asPoints = frame.Options{As: frame.AsPoints}

var cases = []formattest.Case{
	{Name: "dense", File: banner + "array integer general\n2 2\n1\n3\n2\n4\n", Values: []float64{1, 2, 3, 4}},
	{Name: "columns", File: banner + "array integer general\n2 2\n1\n3\n2\n4\n", Options: frame.Options{Columns: []string{"1"}}, Values: []float64{2, 4}},
	{Name: "dense symmetric", File: banner + "array real symmetric\n2 2\n1\n2\n4\n", Values: []float64{1, 2, 2, 4}},
	{Name: "dense skew", File: banner + "array real skew-symmetric\n2 2\n5\n", Values: []float64{0, -5, 5, 0}},
	{Name: "pattern", File: banner + "coordinate pattern general\n1 3 1\n1 2\n", Values: []float64{0, 1, 0}},
	{Name: "sparse symmetric", File: graph, Options: asPoints, Values: []float64{-4, 0.5, 0, 0.5, 0, 2, 0, 2, 0}},
	{Name: "perhaps a graph", File: graph, Err: frame.ErrAmbiguous, Message: "--as edges"},
	{Name: "outside", File: banner + "coordinate pattern general\n1 3 1\n2 2\n", Err: frame.ErrMalformed, Message: "line 3"},
	{Name: "false claim", File: banner + "array real general\n2000000000 2000000000\n1\n", Err: frame.ErrMalformed},
	{Name: "vast and empty", File: banner + "coordinate real general\n30000 20000 0\n", Err: metric.ErrTooLarge},
	{Name: "complex", File: banner + "array complex general\n1 1\n1 2\n", Err: frame.ErrUnsupported},
}

func TestReadEdges(t *testing.T) {
	e, err := ReadEdges(t.Context(), strings.NewReader(graph), frame.Options{})
	if err != nil || e.Nodes != 3 || !slices.Equal(e.Ends, []int32{0, 0, 1, 0, 2, 1}) || !slices.Equal(e.Lengths, []float64{0, 0.5, 2}) {
		t.Errorf("got %+v, %v", e, err)
	}
}

func TestRead(t *testing.T) { formattest.Run(t, Read, cases) }

func FuzzRead(f *testing.F) { formattest.Fuzz(f, Read, cases) }
