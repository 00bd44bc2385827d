package obj

import (
	"strings"
	"testing"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/formattest"
	"github.com/skeleton/skeleton/metric"
)

var cases = []formattest.Case{
	{Name: "mesh", File: "# v 9 9 9\no a\nv 1 2 3 0.5 0.5 0.5\nvn 0 0 1\nvt 0 1\n\tv  4 5 6#note\r\nf 1 2 1\n", Values: []float64{1, 2, 3, 4, 5, 6}},
	{Name: "bad number", File: "v 1 2 3\nv 1 2 z\n", Err: frame.ErrMalformed, Message: "line 2"},
	{Name: "no vertices", File: "o a\n", Err: metric.ErrEmpty},
}

func TestWrite(t *testing.T) {
	g, notes := formattest.Graph()
	file := formattest.Written(t, Write, g, notes)
	formattest.Run(t, Read, []formattest.Case{{File: file, Values: []float64{0, 0, 0, 4, 0, 0, 10, 0, 0, 20, 20, 0, 7, 4, 0, 14, 0, 0, 14, 3, 0}}})
	if strings.Count(file, "\nl ") != 7 || !strings.HasSuffix(file, "# arc 3\nl 3 6\nl 6 7\nl 7 3\n") {
		t.Errorf("wrong edges in\n%s", file)
	}
}

// The skeleton lies in a plane of five dimensions, so its principal axes keep
// every distance.
func TestWriteProjectsManyDimensions(t *testing.T) {
	g, notes := formattest.Graph()
	lift := func(p []float64) []float64 { return []float64{7, 7, 7, p[0], p[1]} }
	for i := range g.Nodes {
		g.Nodes[i].Position = lift(g.Nodes[i].Position)
	}
	for _, arc := range g.Arcs {
		for i := range arc.Path {
			arc.Path[i] = lift(arc.Path[i])
		}
	}
	file := formattest.Written(t, Write, g, notes)
	f, err := Read(t.Context(), strings.NewReader(file), frame.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if d := metric.Euclidean.Distance(f.Values[:3], f.Values[6:9]); d < 9.999 || d > 10.001 || !strings.Contains(file, "principal axes") {
		t.Errorf("nodes 0 and 2 are %v apart in\n%s", d, file)
	}
}

func TestRead(t *testing.T) { formattest.Run(t, Read, cases) }

func FuzzRead(f *testing.F) { formattest.Fuzz(f, Read, cases) }
