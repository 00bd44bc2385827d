package format

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"pgregory.net/rapid"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/formattest"
	"github.com/skeleton/skeleton/format/npy"
	"github.com/skeleton/skeleton/metric"
)

func zipped(text string) string {
	var b bytes.Buffer
	w, _ := gzip.NewWriterLevel(&b, gzip.BestSpeed)
	io.WriteString(w, text)
	w.Close()
	return b.String()
}

func array(dim int, values ...float64) string {
	var b strings.Builder
	npy.Write(context.Background(), &b, &frame.Frame{Columns: make([]string, dim), Values: values})
	return b.String()
}

// samples all hold the one point (1, 2).
var samples = []string{
	"1,2\n",
	array(2, 1, 2),
	"ply\nformat ascii 1.0\nelement vertex 1\nproperty int x\nproperty int y\nend_header\n1 2\n",
	"# .PCD\nFIELDS x y\nPOINTS 2\nDATA ascii\n1 2\nnan 0\n",
	"nOFF 2 1 0 0\n1 2\n",
	`<gpx><wpt lon="1" lat="2"/></gpx>`,
	`{"type": "Point", "coordinates": [1, 2]}`,
	"%%MatrixMarket matrix array real general\n1 2\n1\n2\n",
}

func TestReadKnowsAFormatByItsStart(t *testing.T) {
	for _, file := range samples {
		for _, file := range []string{file, zipped(file)} {
			if in, err := Read(t.Context(), strings.NewReader(file), Options{}); err != nil || !slices.Equal(in.Points.Flat(), []float64{1, 2}) {
				t.Errorf("%q: got %+v, %v", file, in, err)
			}
		}
		cancelled, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := Read(cancelled, strings.NewReader(file), Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("%q, cancelled: got %v", file, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, file := range samples {
		f.Add(file, uint8(0))
		f.Add(file, uint8(AsEdges))
		f.Add(zipped(file), uint8(AsDistances))
	}
	f.Fuzz(func(t *testing.T, file string, as uint8) {
		in, err := Read(t.Context(), strings.NewReader(file), Options{As: frame.Content(as % 4), SkipMissing: as > 127, MemoryLimit: 1 << 26})
		if err != nil {
			formattest.CheckError(t, err)
		} else if in.Len() == 0 || in.Labels != nil && len(in.Labels) != in.Len() {
			t.Fatalf("got %+v", in)
		}
	})
}

func TestArraysAsDistancesAndEdges(t *testing.T) {
	for _, file := range []string{array(1, 3, 4, 5), array(3, 0, 3, 4, 3, 0, 5, 4, 5, 0), "3,4,5\n"} {
		if in, err := Read(t.Context(), strings.NewReader(file), Options{As: AsDistances}); err != nil || in.Len() != 3 || in.Distances.Distance(2, 1) != 5 {
			t.Errorf("%q: got %+v, %v", file, in, err)
		}
	}
	in, err := Read(t.Context(), strings.NewReader(array(3, 1, 3, 0.5)), Options{As: AsEdges})
	if err != nil || !slices.Equal(in.Skipped, []int{0, 2}) || !slices.Equal(in.Frame().Values, []float64{1, 3, 0.5}) {
		t.Errorf("got %+v, %v", in, err)
	}
}

func TestRefused(t *testing.T) {
	for _, c := range []struct {
		file    string
		options Options
		want    error
	}{
		{"lon,lat\n10,100\n", Options{}, metric.ErrRange},
		{"lon,lat\n10,100\n", Options{Metric: new(metric.Euclidean)}, nil},
		{"nan nan nan\n", Options{}, metric.ErrEmpty},
		{"nOFF 2 1 0 0\n1 nan\n", Options{}, metric.ErrNotFinite},
		{array(2, 0, 0.5), Options{As: AsEdges}, metric.ErrRange},
		{array(2, 0, 2e9), Options{As: AsEdges}, metric.ErrTooLarge},
		{"0,1\n2,0\n", Options{As: AsDistances}, metric.ErrAsymmetric},
		{"1,2\n", Options{From: "doc"}, metric.ErrOption},
		{zipped("1,2\n3,4\n")[:20], Options{}, ErrMalformed},
	} {
		if _, err := Read(t.Context(), strings.NewReader(c.file), c.options); !errors.Is(err, c.want) {
			t.Errorf("%q: got %v, want %v", c.file, err, c.want)
		}
	}
}

func TestAnArchiveThatExpandsEnormouslyIsMeasuredFirst(t *testing.T) {
	mebibyte := zipped("1,2" + strings.Repeat(" ", 1<<20) + "\n")
	before := formattest.Allocated()
	_, err := Read(t.Context(), strings.NewReader(strings.Repeat(mebibyte, 200)), Options{MemoryLimit: 150 << 20})
	if allocated := formattest.Allocated() - before; !errors.Is(err, metric.ErrTooLarge) || allocated > 100<<20 {
		t.Errorf("got %v after allocating %d bytes", err, allocated)
	}
	if in, err := Read(t.Context(), strings.NewReader(strings.Repeat(mebibyte, 20)), Options{}); err != nil || in.Len() != 20 {
		t.Errorf("within the limit: got %d rows, %v", in.Len(), err)
	}
}

func TestTextThatDecodesPastTheLimitIsRefused(t *testing.T) {
	many := func(text string) string { return strings.Repeat(text, 100_000) }
	for _, c := range []struct {
		from, file string
		as         frame.Content
	}{
		{"csv", many("1,"), AsPoints},
		{"csv", many("0,1\n"), AsEdges},
		{"obj", many("v 1 2 3\n"), AsPoints},
		{"mtx", "%%MatrixMarket matrix coordinate pattern general\n2 2 100000\n" + many("1 2\n"), AsEdges},
		{"geojson", `{"type":"MultiPoint","coordinates":[` + many("[1,2],") + "[1,2]]}", AsPoints},
		{"geojson", `{"type":"FeatureCollection","features":[` + many("{},") + "{}]}", AsPoints},
	} {
		if _, err := Read(t.Context(), strings.NewReader(c.file), Options{From: c.from, As: c.as, MemoryLimit: 1 << 20}); !errors.Is(err, metric.ErrTooLarge) {
			t.Errorf("%.50q: got %v", c.file, err)
		}
	}
}

func TestRowsStayAligned(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		file, want := "1,1,1\n", []int{0}
		for _, placeholder := range rapid.SliceOf(rapid.Bool()).Draw(t, "placeholders") {
			if want = append(want, len(want)); placeholder {
				file, want[len(want)-1] = file+"nan,nan,nan\n", -1
			} else {
				file += "1,1,1\n"
			}
		}
		in, err := Read(t.Context(), strings.NewReader(file), Options{})
		if err != nil {
			t.Fatal(err)
		}
		kept := Kept(in, want)
		if slices.Contains(kept, -1) || len(kept) != in.Points.Len() || !slices.Equal(Aligned(in, kept, -1), want) {
			t.Fatalf("kept %v of %v", kept, want)
		}
		for fileRow := range want {
			if row, err := in.Row(fileRow); err == nil && kept[row] != fileRow || (err != nil) != (want[fileRow] < 0) {
				t.Fatalf("row %d of %v is %d, %v", fileRow, want, row, err)
			}
		}
	})
}

func TestSaveAndLoad(t *testing.T) {
	g, notes := formattest.Graph()
	path := filepath.Join(t.TempDir(), "a.JSON.gz")
	if err := Save(t.Context(), path, g, notes); err != nil {
		t.Fatal(err)
	}
	if back, err := Load(t.Context(), path, Options{}); err != nil || !reflect.DeepEqual(back, g) {
		t.Errorf("got %+v, %v", back, err)
	}
}

func TestWritersRefuseWhatIsNotASkeleton(t *testing.T) {
	g, _ := formattest.Graph()
	for _, name := range strings.Fields("json graphml dot geojson swc ply obj csv arcs.csv nodes.csv") {
		write, err := WriterFor(name)
		if err != nil {
			t.Fatal(err)
		}
		if err := write(t.Context(), io.Discard, nil, Notes{}); !errors.Is(err, skeleton.ErrInvalid) {
			t.Errorf("%s, no graph: got %v", name, err)
		}
		if err := write(t.Context(), nil, g, Notes{}); !errors.Is(err, metric.ErrOption) {
			t.Errorf("%s, no writer: got %v", name, err)
		}
		if err := write(t.Context(), io.Discard, g, Notes{Labels: []string{"a"}}); name != "json" && !errors.Is(err, metric.ErrShape) {
			t.Errorf("%s, too few labels: got %v", name, err)
		}
		if err := write(t.Context(), io.Discard, g, Notes{Trust: []float64{0, 1, math.NaN(), 1}}); name != "json" && !errors.Is(err, metric.ErrRange) {
			t.Errorf("%s, a trust that is no share: got %v", name, err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		if err := write(ctx, canceller(cancel), g, Notes{}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s, cancelled at the first write: got %v", name, err)
		}
	}
}

// A canceller cancels a context when it is written to.
type canceller context.CancelFunc

func (cancel canceller) Write(p []byte) (int, error) {
	cancel()
	return len(p), nil
}

func TestCancellingRemovesAHalfWrittenFileAtOnce(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be removed here")
	}
	folder := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		err := WriteFile(ctx, filepath.Join(folder, "out"), func(w io.Writer) error {
			w.Write(make([]byte, 1<<20))
			cancel()
			synctest.Wait()
			if entries, _ := os.ReadDir(folder); len(entries) > 0 {
				t.Errorf("while the writer is busy, the folder holds %v", entries)
			}
			return nil
		})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestWriteFileSparesTheOldFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "out")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	check := func(want string) {
		t.Helper()
		got, _ := os.ReadFile(path)
		if entries, _ := os.ReadDir(folder); string(got) != want || len(entries) != 1 {
			t.Errorf("the file holds %.20q, want %q, and the folder %v", got, want, entries)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	for _, c := range []struct {
		finish func() error
		want   error
	}{
		{func() error { return io.ErrUnexpectedEOF }, io.ErrUnexpectedEOF},
		{func() error { cancel(); return nil }, context.Canceled},
	} {
		err := WriteFile(ctx, path, func(w io.Writer) error {
			w.Write(make([]byte, 1<<20))
			return c.finish()
		})
		if !errors.Is(err, c.want) {
			t.Errorf("got %v, want %v", err, c.want)
		}
		check("old")
	}

	link := filepath.Join(t.TempDir(), "link")
	if runtime.GOOS == "windows" || os.Symlink(path, link) != nil {
		t.Skip("no links or permissions here")
	}
	if err := WriteFile(t.Context(), link, func(w io.Writer) error { _, err := io.WriteString(w, "new"); return err }); err != nil {
		t.Fatal(err)
	}
	check("new")
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 {
		t.Errorf("the permissions became %v", info.Mode())
	}
}
