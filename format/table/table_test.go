package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/formattest"
	"github.com/skeleton/skeleton/metric"
)

var triangle = []float64{0, 1, 2, 1, 0, 2.5, 2, 2.5, 0}

var distanceCases = []formattest.Case{
	{Name: "bare", File: "0,1,2\n1,0,2.5\n2,2.5,0\n", Values: triangle},
	{Name: "header", File: "x,y,id\n0,1,2\n1,0,2.5\n2,2.5,0\n", Values: triangle},
	{Name: "numbered header", File: "0,1,2\n0,1,2\n1,0,2.5\n2,2.5,0\n", Values: triangle},
	{Name: "names", File: ",a,b,c\na,0,1,2\nb,1,0,2.5\nc,2,2.5,0\n", Values: triangle, Labels: []string{"a", "b", "c"}},
	{Name: "R", File: "a b c\na 0 1 2\nb 1 0 2.5\nc 2 2.5 0\n", Values: triangle, Labels: []string{"a", "b", "c"}},
	{Name: "numbers as names", File: ",7,8,5\n7,0,1,2\n8,1,0,2.5\n5,2,2.5,0\n", Values: triangle, Labels: []string{"7", "8", "5"}},
	{Name: "row numbers", File: "7,0,1,2\n8,1,0,2.5\n5,2,2.5,0\n", Values: triangle, Labels: []string{"7", "8", "5"}},
	{Name: "lower triangle", File: "0,,\n1,0,\n2,2.5,0\n", Values: triangle},
	{Name: "blank diagonal", File: ",1,2\n1,,2.5\n2,2.5,\n", Values: triangle},
	{Name: "delimiter at the end", File: "0;1;2;\n1;0;2,5;\n2;2,5;0;\n", Values: triangle},
}

func TestReadDistances(t *testing.T) { formattest.Run(t, ReadDistances, distanceCases) }

func FuzzReadDistances(f *testing.F) { formattest.Fuzz(f, ReadDistances, distanceCases) }

var edgeCases = []struct {
	file string
	want frame.Edges
	err  error
}{
	{file: "source,target\n0,1\n1,3\n", want: frame.Edges{Nodes: 4, Ends: []int32{0, 1, 1, 3}}},
	{file: "# From To\n0\t1\n1\t2\n", want: frame.Edges{Nodes: 3, Ends: []int32{0, 1, 1, 2}}},
	{file: "0 1 {}\n1 2 {'colour': 'red'}\n2 0 {}\n", want: frame.Edges{Nodes: 3, Ends: []int32{0, 1, 1, 2, 2, 0}}},
	{file: "0.0e+00 1.0e+00 0.5\n", want: frame.Edges{Nodes: 2, Ends: []int32{0, 1}, Lengths: []float64{0.5}}},
	{file: ",to,from,year,weight\n0,1,0,1999,2\n", want: frame.Edges{Nodes: 2, Ends: []int32{0, 1}, Lengths: []float64{2}}},
	{file: "u;v;length\nA b;C;1,5\nC;D;2\n", want: frame.Edges{Nodes: 3, Ends: []int32{0, 1, 1, 2}, Lengths: []float64{1.5, 2}, Names: []string{"A b", "C", "D"}}},
	{file: "From,To\na,b\nb,c\n", want: frame.Edges{Nodes: 3, Ends: []int32{0, 1, 1, 2}, Names: []string{"a", "b", "c"}}},
	{file: "a b\nb c\n", want: frame.Edges{Nodes: 3, Ends: []int32{0, 1, 1, 2}, Names: []string{"a", "b", "c"}}},
	{file: "9007199254740993,9007199254740992\n", want: frame.Edges{Nodes: 2, Ends: []int32{0, 1}, Names: []string{"9007199254740993", "9007199254740992"}}},
	{file: "5,2000000000\n", want: frame.Edges{Nodes: 2, Ends: []int32{0, 1}, Names: []string{"5", "2000000000"}}},
	{file: "gene,partner\na,b\nb,c\n", err: frame.ErrAmbiguous},
	{file: "source,target,length\na,b,about 5\nb,c,2\nc,d,3\n", err: frame.ErrMalformed},
	{file: "0 1 {'weight': 2}\n", want: frame.Edges{Nodes: 2, Ends: []int32{0, 1}, Lengths: []float64{2}}},
	{file: "a b {'via': 'c, d', 'weight': np.float64(2.5)}\r\nc d {}\r\n", want: frame.Edges{Nodes: 4, Ends: []int32{0, 1, 2, 3}, Lengths: []float64{2.5, 1}, Names: []string{"a", "b", "c", "d"}}},
	{file: "0,1,{'weight': 9, 'length': 1e-05}\n", want: frame.Edges{Nodes: 2, Ends: []int32{0, 1}, Lengths: []float64{1e-5}}},
	{file: "0,1,-2\n", err: metric.ErrNegative},
	{file: "0,1\n2,\n", err: frame.ErrMalformed},
	{file: "1\n2\n", err: metric.ErrShape},
}

func TestReadEdges(t *testing.T) {
	for _, c := range edgeCases {
		got, err := ReadEdges(t.Context(), strings.NewReader(c.file), frame.Options{})
		if !errors.Is(err, c.err) {
			t.Errorf("%q: got the error %v, want %v", c.file, err, c.err)
		} else if err == nil {
			got.Columns, got.Ignored = nil, nil
			if diff := cmp.Diff(c.want, *got); diff != "" {
				t.Errorf("%q: %s", c.file, diff)
			}
		}
	}
}

func FuzzReadEdges(f *testing.F) {
	for _, c := range edgeCases {
		f.Add(c.file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		if e, err := ReadEdges(t.Context(), strings.NewReader(file), frame.Options{}); err != nil {
			formattest.CheckError(t, err)
		} else if slices.Min(e.Ends) < 0 || int(slices.Max(e.Ends)) >= e.Nodes || e.Lengths != nil && 2*len(e.Lengths) != len(e.Ends) {
			t.Fatalf("got %+v", e)
		}
		if labels, err := ReadLabels(t.Context(), strings.NewReader(file), 2, frame.Options{}); err == nil && len(labels) != 2 {
			t.Fatalf("got the labels %q for 2 rows", labels)
		}
	})
}

func TestReadLabels(t *testing.T) {
	for file, column := range map[string]string{
		"T cell\n#2\n": "", "label\nT cell\n#2\n": "", ",kind\n0,T cell\n1,#2\n": "", "n\tkind\n5\tT cell\n6\t#2\n": "kind",
	} {
		got, err := ReadLabels(t.Context(), strings.NewReader(file), 2, frame.Options{Label: column})
		if err != nil || !slices.Equal(got, []string{"T cell", "#2"}) {
			t.Errorf("%q: got %q, %v", file, got, err)
		}
	}
	if _, err := ReadLabels(t.Context(), strings.NewReader("a\n"), 2, frame.Options{}); !errors.Is(err, metric.ErrShape) {
		t.Errorf("too few labels: got %v", err)
	}
}

func TestWriteReadsBackExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dim, rows := rapid.IntRange(1, 5).Draw(t, "dim"), rapid.IntRange(1, 4).Draw(t, "rows")
		f := &frame.Frame{Columns: make([]string, dim), Values: rapid.SliceOfN(rapid.Float64(), dim*rows, dim*rows).Draw(t, "values")}
		var file bytes.Buffer
		if err := Write(t.Context(), &file, f, 0); err != nil {
			t.Fatal(err)
		}
		if got, err := Read(t.Context(), &file, frame.Options{}); err != nil || !slices.Equal(got.Values, f.Values) {
			t.Fatalf("got %v, %v", got, err)
		}
	})
}

func TestWriteTables(t *testing.T) {
	g, notes := formattest.Graph()
	for _, c := range []struct {
		file string
		rows int
		want [][]string
	}{
		{formattest.Written(t, WritePhi, g, notes), 7, [][]string{{"arc", "t", "label"}, {"0", "0.25", "'" + formattest.Hostile}, {"1", "0.5", "a"}, {"1", "0.75", "b"}, {"1", "1", "b"}, {"3", "0.5", "-2"}, {"-1", "0", ""}}},
		{formattest.Written(t, WriteNodes, g, notes), 5, [][]string{{"node", "degree", "x", "y"}, {"0", "1", "0", "0"}, {"1", "3", "4", "0"}}},
		{formattest.Written(t, WriteArcs, g, notes), 5, [][]string{
			{"arc", "from", "to", "length", "end_to_end", "radius", "points", "significance", "repaired", "label"},
			{"0", "0", "1", "4", "4", "0.75", "1", "2", "false", "'" + formattest.Hostile},
			{"1", "1", "2", "10", "6", "0.5", "3", "3", "false", "b"},
		}},
	} {
		got, err := csv.NewReader(strings.NewReader(c.file)).ReadAll()
		if err != nil || len(got) != c.rows {
			t.Fatalf("%v in\n%s", err, c.file)
		}
		if diff := cmp.Diff(c.want, got[:len(c.want)]); diff != "" {
			t.Error(diff)
		}
	}
}

// Tables of a few telling tokens reach the corners of the layout far sooner than
// random bytes do.
func TestAnyTableGivesRowsOrAKnownError(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	tokens := []string{"0", "1", "2", "1.5", "1,250", "x", "y", "a", "", "", "nan", "-", "#a", "# ", `"`, `"1"`, "Total", "source", "target", "{", "sep=;", "\r"}
	for range 3000 {
		delimiter, width := string(",;\t "[random.IntN(4)]), 1+random.IntN(4)
		var file string
		for range 1 + random.IntN(5) {
			cells := make([]string, max(1, width+random.IntN(7)/3-random.IntN(4)/3))
			for i := range cells {
				cells[i] = tokens[random.IntN(1+random.IntN(len(tokens)))]
			}
			file += strings.Join(cells, delimiter) + "\n"
		}
		o := frame.Options{
			Header:      []*bool{nil, nil, new(true), new(false)}[random.IntN(4)],
			Columns:     [][]string{nil, nil, {"0"}, {"1", "0"}, {"0-2"}}[random.IntN(5)],
			Label:       []string{"", "", "0"}[random.IntN(3)],
			SkipMissing: random.IntN(2) == 0,
		}
		for _, read := range []formattest.Reader{Read, ReadDistances} {
			if f, err := read(t.Context(), strings.NewReader(file), o); err != nil {
				formattest.CheckError(t, err)
			} else if f.Len() == 0 || f.Len()*len(f.Columns) != len(f.Values) || f.Labels != nil && len(f.Labels) != f.Len() {
				t.Fatalf("%q with %+v: got %+v", file, o, f)
			}
		}
		if _, err := ReadEdges(t.Context(), strings.NewReader(file), o); err != nil {
			formattest.CheckError(t, err)
		}
	}
}
