package table

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/formattest"
	"github.com/skeleton/skeleton/metric"
)

var (
	clean = []float64{1.5, -2, 3.25, 4, 1000.125, 6}
	nan   = math.NaN()
)

// cases has the same three points as people save them, then the harder choices.
var cases = []formattest.Case{
	{Name: "plain", File: "x,y\n1.5,-2\n3.25,4\n1000.125,6\n", Columns: "x,y", Values: clean},
	{Name: "no header or last newline", File: "1.5,-2\n3.25,4\n1000.125,6", Columns: "0,1", Values: clean},
	{Name: "BOM and CRLF", File: "\uFEFFx,y\r\n1.5,-2\r\n3.25,4\r\n1000.125,6\r\n", Columns: "x,y", Values: clean},
	{Name: "CR", File: "x,y\r1.5,-2\r3.25,4\r1000.125,6\r", Values: clean},
	{Name: "UTF-16", File: "\xff\xfe" + strings.Join(strings.Split("x\ty\r\n1.5\t-2\r\n3.25\t4\r\n1000.125\t6\r\n", ""), "\x00") + "\x00", Columns: "x,y", Values: clean},
	{Name: "Latin-1 label", File: "town,a,b\nZ\xfcrich,1.5,-2\nBern,3.25,4\nChur,1000.125,6\n", Values: clean},
	{Name: "semicolons and decimal commas", File: "1,5;-2\n3,25;4\n1.000,125;6\n", Values: clean},
	{Name: "semicolons and points", File: "a;b\n1.5;-2\n3.25;4\n1000.125;6\n", Values: clean},
	{Name: "spaces and decimal commas", File: "1,5 -2,0\n3,25 4,0\n1000,125 6,0\n", Values: clean},
	{Name: "quoted decimal commas", File: "\"1,5\",-2\n\"3,25\",4\n\"1 000,125\",6\n", Values: clean, Options: frame.Options{Delimiter: ','}},
	{Name: "quoted thousands", File: "a,b\n1.5,−2\n3.25,+4\n\"1,000.125\",6\n", Values: clean},
	{Name: "sep line", File: "sep=;\na;b\n1,5;-2\n3,25;4\n1000,125;6\n", Values: clean},
	{Name: "bars", File: "a|b\n1.5|-2\n3.25|4\n1000.125|6\n", Values: clean},
	{Name: "aligned", File: "   a    b\n 1.5   -2\n3.25\t\t4 # note\n1.000125D+03 6  \n", Values: clean},
	{Name: "spaces after commas", File: "x, y\n1.5, -2\n3.25, 4\n1000.125, 6\n", Columns: "x,y", Values: clean},
	{Name: "tabs and labels with spaces", File: "Type 1\t1.5\t-2\nType 2\t3.25\t4\nType 3\t1000.125\t6\n", Values: clean},
	{Name: "all quoted", File: "\"x\",\"y\"\n\"1.5\",\"-2\"\n\"3.25\",\"4\"\n\"1000.125\",\"6\"\n", Values: clean},
	{Name: "delimiter at the end", File: "a,b,\n1.5,-2,\n3.25,4,\n1000.125,6,\n", Columns: "a,b", Values: clean},
	{Name: "empty first column", File: ",a,b\n,1.5,-2\n,3.25,4\n,1000.125,6\n", Columns: "a,b", Values: clean},
	{Name: "comments and blanks", File: "# a \"note\n\nx,y\n1.5,-2\n,\n#9,9\n3.25,4\n \n% more\n1000.125,6\n\n", Values: clean},
	{Name: "titles", File: "Survey of 2024\nExported,2024\n\nx,y\n1.5,-2\n3.25,4\n1000.125,6\n", Columns: "x,y", Values: clean},
	{Name: "a number as the title", File: "2024\nx,y\n1.5,-2\n3.25,4\n1000.125,6\n", Values: clean},
	{Name: "padded title without header", File: "Survey,\n1.5,-2\n3.25,4\n1000.125,6\n", Columns: "0,1", Values: clean},
	{Name: "units", File: "x,y,q\nm,m,V\n1.5,-2,7\n3.25,4,8\n1000.125,6,1\n", Columns: "x,y", Values: clean},
	{Name: "dashes for units", File: "x,y\n-,-\n1.5,-2\n3.25,4\n1000.125,6\n", Values: clean},
	{Name: "total", File: "n,a,b\np,1.5,-2\nq,3.25,4\nr,1000.125,6\nTotal,1004.875,8\n,,\n", Values: clean},
	{Name: "total as a label", File: "n,a,b\ntotal,1.5,-2\npart,3.25,4\ntotal,1000.125,6\n", Values: clean},
	{Name: "fenced", File: "```csv\nx,y\n1.5,-2\n3.25,4\n1000.125,6\n```\n", Values: clean},
	{Name: "wide digits", File: "１．５,－２\n3.25,4\n1000.125,6\n", Values: clean},
	{Name: "commented header", File: "# q y x\n7 -2 1.5\n8 4 3.25\n1 6 1000.125\n", Columns: "x,y", Values: clean},
	{Name: "CloudCompare", File: "//X,Y,R\n1.5,-2,7\n3.25,4,8\n1000.125,6,1\n", Columns: "X,Y", Values: clean},
	{Name: "joined files", File: "x,y\n1.5,-2\nx,y\n3.25,4\n1000.125,6\n", Values: clean},
	{Name: "pandas index", File: ",a,b\n7,1.5,-2\n3,3.25,4\n9,1000.125,6\n", Columns: "a,b", Values: clean},
	{Name: "pandas index saved twice", File: ",Unnamed: 0,a,b\n0,7,1.5,-2\n1,3,3.25,4\n2,9,1000.125,6\n", Values: clean},
	{Name: "index moved last", File: "a,b,\n1.5,2,0\n3,4,1\n9,6,2\n2,1,3\n7,7,4\n", Columns: "a,b", Values: []float64{1.5, 2, 3, 4, 9, 6, 2, 1, 7, 7}},
	{Name: "pandas index and numbers", File: ",0,1\n0,1.5,-2\n1,3.25,4\n2,1000.125,6\n", Values: clean},
	{Name: "pandas as printed", File: "  0 1\n0 1.5 -2\n1 3.25 4\n2 1000.125 6\n", Values: clean},
	{Name: "R write.csv", File: "\"\",\"a\",\"b\"\n\"1\",1.5,-2\n\"2\",3.25,4\n\"3\",1000.125,6\n", Values: clean},
	{Name: "R write.table", File: "\"a\" \"b\"\n\"1\" 1.5 -2\n\"2\" 3.25 4\n\"3\" 1000.125 6\n", Columns: "a,b", Values: clean},
	{Name: "R without header", File: "\"1\",1.5,-2\n\"2\",3.25,4\n\"3\",1000.125,6\n", Values: clean},
	{Name: "R index named X", File: "X,x,y\n1,1.5,-2\n2,3.25,4\n3,1000.125,6\n", Values: clean},
	{Name: "ids and classes", File: "cellID,a,b,cluster\n17,1.5,-2,1\n4,3.25,4,1\n8,1000.125,6,2\n", Values: clean},
	{Name: "names with units", File: "Y (mm),mass,X (mm)\n-2,1,1.5\n4,1,3.25\n6,2,1000.125\n", Values: clean},
	{Name: "labels that look like comments", File: "#f00,1.5,-2\nred,3.25,4\n#00f,1000.125,6\n", Values: clean},
	{
		Name: "label", File: "a,b,Kind\n1.5,-2,\"one, \"\"two\"\"\nthree\"\n3.25,4,5\" pipe\n1000.125,6\n", Options: frame.Options{Label: "kind"},
		Values: clean, Labels: []string{"one, \"two\"\nthree", "5\" pipe", ""},
	},
	{Name: "listed", File: "x,y,a,b\n0,0,1.5,-2\n0,0,3.25,4\n0,0,1000.125,6\n", Options: frame.Options{Columns: []string{"2-3"}}, Values: clean},

	{Name: "latitude first", File: "LAT,Lon,depth\n10,170,3\n", Columns: "Lon,LAT", Values: []float64{170, 10}, Geographic: true},
	{Name: "whole pixels", File: "0,1\n12,345\n7,100\n", Values: []float64{0, 1, 12, 345, 7, 100}},
	{Name: "a name too few, ignored", File: "x,y\n1.5,2,3\n", Options: frame.Options{Header: new(false)}, Values: []float64{1.5, 2, 3}},
	{Name: "one column", File: "1\n2.5\n", Values: []float64{1, 2.5}},
	{Name: "line", File: "0,0,1\n1,2,1\n2,4,1\n3,6,1\n4,8,1\n", Values: []float64{0, 0, 1, 1, 2, 1, 2, 4, 1, 3, 6, 1, 4, 8, 1}},
	{Name: "counter with a name", File: "frame,a,b\n1,5,1\n2,3,1\n3,4,2\n4,0,1\n5,8,1\n", Values: []float64{5, 1, 3, 1, 4, 2, 0, 1, 8, 1}},
	{Name: "pandas numbers", File: "0,1,2\n0.5,1.0,2.5\n", Values: []float64{0.5, 1, 2.5}},
	{Name: "circle from C", File: "0,1\n0.10000000000000001,0.5\n", Values: []float64{0, 1, 0.1, 0.5}},
	{Name: "placeholder", File: "nan nan nan\n1 2 3\n", Values: []float64{nan, nan, nan, 1, 2, 3}},
	{Name: "skip missing", File: "x,y\n1,NA\n1,2\n", Options: frame.Options{SkipMissing: true}, Values: []float64{1, nan, 1, 2}},
	{Name: "settled decimals", File: "1,250\t2,500\n", Options: frame.Options{Decimal: ','}, Values: []float64{1.25, 2.5}},

	{Name: "doubtful commas", File: "a\tb\n1,250\t2,500\n3,100\t4,000\n", Err: frame.ErrAmbiguous, Message: `line 2: "1,250"`},
	{Name: "doubtful points", File: "950;1\n1.250;2\n", Err: frame.ErrAmbiguous, Message: "--decimal"},
	{Name: "counter without a name", File: "1,5,1\n2,3,1\n3,4,2\n4,0,1\n5,8,1\n", Err: frame.ErrAmbiguous, Message: "--columns 1-2"},
	{Name: "doubtful header", File: "0,1\n0.5,1.5\n", Err: frame.ErrAmbiguous, Message: "--no-header"},
	{Name: "two of x", File: "x,y,x\n1,2,3\n", Err: frame.ErrAmbiguous, Message: "--columns"},
	{Name: "edge list", File: "source,target\n1,2\n", Err: frame.ErrAmbiguous, Message: "--as edges"},
	{Name: "missing", File: "x,y\n1,2\n\n3,\n", Err: metric.ErrNotFinite, Message: "line 4"},
	{Name: "missing in the first row", File: ",5\n1,2\n3,4\n", Err: metric.ErrNotFinite, Message: "line 1"},
	{Name: "missing throughout the sample", File: "a,b\n" + strings.Repeat("1,\n", 300) + "1,2\n", Err: metric.ErrNotFinite, Message: "column b"},
	{Name: "failed formula", File: "x,y\n#N/A,2\n1,2\n", Err: metric.ErrNotFinite, Message: "line 2"},
	{Name: "infinite", File: "1,2\n3,inf\n", Err: metric.ErrNotFinite, Message: "line 2"},
	{Name: "typo in the first row", File: "x,y\n1,2o\n1,2\n3,4\n", Err: frame.ErrMalformed, Message: "line 2"},
	{Name: "word in the only number", File: "n,a\np,about 1.5\nq,2\nr,3\n", Err: frame.ErrMalformed, Message: "line 2"},
	{Name: "typo and no header", File: "l.5,2\n1,2\n3,4\n", Err: frame.ErrMalformed, Message: "line 1"},
	{Name: "currency", File: "a,b\n1,$2\n3,$4\n", Err: frame.ErrMalformed, Message: "line 2"},
	{Name: "mixed marks", File: "1,5;2\n2.5;3\n", Err: frame.ErrMalformed, Message: "--decimal"},
	{Name: "commas for everything", File: "a,b\n1,5,2,5\n3,5,4,5\n", Err: metric.ErrShape, Message: "2 names for 4 columns"},
	{Name: "a name too many", File: "x,y,z\n1,2\n3,4\n", Err: metric.ErrShape, Message: "3 names for 2 columns"},
	{Name: "a name too few", File: "x,y\n1.5,2,3\n4.5,5,6\n", Err: metric.ErrShape, Message: "--no-header"},
	{Name: "whole rows quoted", File: "\"x,y\"\n\"1,2\"\n", Err: frame.ErrAmbiguous},
	{Name: "short row", File: "1,2\n1,2,3\n4,5,6\n", Err: metric.ErrShape, Message: "line 1"},
	{Name: "long row", File: "1,2\n3,4\n4,5,6\n", Err: metric.ErrShape, Message: "line 3"},
	{Name: "no such column", File: "x,y\n1,2\n", Options: frame.Options{Columns: []string{"q"}}, Err: metric.ErrOption, Message: "x, y"},
	{Name: "degrees with metres", File: "lon,lat,h\n1,2,3\n", Options: frame.Options{Columns: []string{"0-2"}}, Err: metric.ErrOption},
	{Name: "header alone", File: "x,y\n", Err: metric.ErrEmpty},
	{Name: "empty", File: "", Err: metric.ErrEmpty},
	{Name: "binary", File: "1\x002\x00", Err: frame.ErrMalformed},
}

func TestReadXYZTakesThreeColumns(t *testing.T) {
	formattest.Run(t, ReadXYZ, []formattest.Case{{File: "2\n1 2 3 255 0 0\n4 5 6 0 0 9\n", Values: []float64{1, 2, 3, 4, 5, 6}}})
}

// A table of many chunks must read alike wherever the cuts fall among its blank
// rows and quoted line breaks, and still count its lines.
func TestChunks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var file strings.Builder
	want := formattest.Case{Options: frame.Options{Label: "2"}}
	for row := range 30_000 {
		x, y := random.NormFloat64(), float64(random.IntN(1e7))/1e3
		label := strconv.Itoa(row) + strings.Repeat("\n1,2,a", random.IntN(3)) + "."
		fmt.Fprintf(&file, "%v,%v,\"r%s\"\n%s", x, y, label, strings.Repeat("\n", random.IntN(2)))
		want.Values, want.Labels = append(want.Values, x, y), append(want.Labels, "r"+label)
	}
	f, err := Read(t.Context(), strings.NewReader(file.String()), want.Options)
	if err != nil || !slices.Equal(f.Values, want.Values) || !slices.Equal(f.Labels, want.Labels) {
		t.Fatalf("read %d rows that differ from those written: %v", f.Len(), err)
	}
	line := fmt.Sprintf("line %d ", strings.Count(file.String(), "\n")+1)
	formattest.Run(t, Read, []formattest.Case{{File: file.String() + "1,?!,a\n", Err: frame.ErrMalformed, Message: line}})
}

// Asking for a label turns off the short cut for plain rows, and must change
// nothing else.
func TestPlainRowsAgreeWithTheScanner(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		delimiter := rapid.SampledFrom([]string{",", ";", "\t", " "}).Draw(t, "delimiter")
		tokens := rapid.SampledFrom([]string{"1", "-2.5", "7", "1e3", "a", "", " ", "\t", "#", "\"", "%", ".", "\r"})
		file := strings.Repeat(strings.Join([]string{"a", "1.5", "b", "2", "c\n"}, delimiter), 5)
		for range rapid.IntRange(1, 3).Draw(t, "rows") {
			cells := []string{"a", "1.5", "b", "2", "c"}
			for range rapid.IntRange(0, 2).Draw(t, "changes") {
				cells[rapid.IntRange(0, 4).Draw(t, "column")] = tokens.Draw(t, "token") + tokens.Draw(t, "token")
			}
			file += strings.Join(cells, delimiter) + "\n"
		}
		o := frame.Options{Columns: []string{"3", "1"}, Delimiter: delimiter[0]}
		fast, fastErr := Read(t.Context(), strings.NewReader(file), o)
		o.Label = "0"
		slow, slowErr := Read(t.Context(), strings.NewReader(file), o)
		if fmt.Sprint(fastErr) != fmt.Sprint(slowErr) || fastErr == nil && !slices.Equal(fast.Values, slow.Values) {
			t.Fatalf("%q: got %v, %v; want %v, %v", file, fast, fastErr, slow, slowErr)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for _, verb := range []string{"%.4f", "%.17g"} {
		b.Run(verb[1:], func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 2))
			var file strings.Builder
			for range 200_000 {
				fmt.Fprintf(&file, verb+","+verb+","+verb+"\n", random.NormFloat64(), random.NormFloat64(), random.NormFloat64())
			}
			b.SetBytes(int64(file.Len()))
			for b.Loop() {
				if _, err := Read(b.Context(), strings.NewReader(file.String()), frame.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestRead(t *testing.T) { formattest.Run(t, Read, cases) }

func FuzzRead(f *testing.F) { formattest.Fuzz(f, Read, cases) }
