// Package formattest holds what the tests of the formats share.
package formattest

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"runtime/metrics"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/metric"
)

// A Reader reads one format.
type Reader func(context.Context, io.Reader, frame.Options) (*frame.Frame, error)

// A Case is a file and what reading it must give.
type Case struct {
	Name    string
	File    string
	Options frame.Options

	Columns    string // joined by commas; not checked if empty
	Values     []float64
	Labels     []string
	Geographic bool

	Err     error
	Message string // a part of the error's text
}

// Run reads each case as a file and as a stream.
func Run(t *testing.T, read Reader, cases []Case) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			for _, r := range []io.Reader{strings.NewReader(c.File), iotest.HalfReader(strings.NewReader(c.File))} {
				f, err := read(t.Context(), r, c.Options)
				if !errors.Is(err, c.Err) || err != nil && !strings.Contains(err.Error(), c.Message) {
					t.Fatalf("got %+v and the error %v, want %v with %q", f, err, c.Err, c.Message)
				}
				if err != nil {
					continue
				}
				got := Case{Values: f.Values, Labels: f.Labels, Geographic: f.Geographic}
				if c.Columns != "" {
					got.Columns = strings.Join(f.Columns, ",")
				}
				want := Case{Columns: c.Columns, Values: c.Values, Labels: c.Labels, Geographic: c.Geographic}
				if diff := cmp.Diff(want, got, cmpopts.EquateNaNs()); diff != "" {
					t.Fatal(diff)
				}
			}
		})
	}
}

// Fuzz checks that read gives a whole frame or an error of a known kind, and
// allocates in proportion to the file. The cases are its seeds.
func Fuzz(f *testing.F, read Reader, cases []Case) {
	for _, c := range cases {
		f.Add([]byte(c.File))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		before := Allocated()
		got, err := read(t.Context(), bytes.NewReader(file), frame.Options{Workers: 1})
		// A byte of a picture can rightly stand for thousands of pixels.
		if allocated := Allocated() - before; allocated > 1<<28+300_000*uint64(len(file)) {
			t.Fatalf("allocated %d bytes for a file of %d", allocated, len(file))
		}
		if err != nil {
			CheckError(t, err)
		} else if got.Len()*len(got.Columns) != len(got.Values) || got.Labels != nil && len(got.Labels) != got.Len() {
			t.Fatalf("%d values and %d labels in %d columns", len(got.Values), len(got.Labels), len(got.Columns))
		}
	})
}

// Allocated returns how many bytes the process has allocated so far.
func Allocated() uint64 {
	samples := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64()
}

// CheckError fails the test unless err wraps a documented error.
func CheckError(t *testing.T, err error) {
	t.Helper()
	for _, known := range []error{
		frame.ErrMalformed, frame.ErrUnsupported, frame.ErrAmbiguous, metric.ErrEmpty, metric.ErrShape, metric.ErrNotFinite,
		metric.ErrRange, metric.ErrNegative, metric.ErrAsymmetric, metric.ErrOption, metric.ErrTooLarge,
	} {
		if errors.Is(err, known) {
			return
		}
	}
	t.Fatalf("an error of no known kind: %v", err)
}

// Pack returns values in binary.
func Pack(order binary.ByteOrder, values ...any) string {
	var packed []byte
	for _, value := range values {
		var err error
		if packed, err = binary.Append(packed, order, value); err != nil {
			panic(err)
		}
	}
	return string(packed)
}

// Hostile is a label that would be markup or a formula if it were not escaped.
const Hostile = `=1+1,"</data>&amp;\N\`

// Graph returns a skeleton with a tail, two parallel arcs, a self-loop and a
// lone node, and notes whose first label is Hostile.
func Graph() (*skeleton.Graph, frame.Notes) {
	g := &skeleton.Graph{Params: skeleton.Params{Coordinates: true}}
	for _, position := range [][]float64{{0, 0}, {4, 0}, {10, 0}, {20, 20}} {
		g.Nodes = append(g.Nodes, skeleton.Node{Position: position})
	}
	g.Arcs = []skeleton.Arc{
		{From: 0, To: 1, Path: [][]float64{{0, 0}, {4, 0}}, Radius: []float64{1, 0.5}, Length: 4, Significance: 2},
		{From: 1, To: 2, Path: [][]float64{{4, 0}, {7, 4}, {10, 0}}, Radius: []float64{0.5, 0.5, 0.5}, Length: 10, Significance: 3},
		{From: 1, To: 2, Path: [][]float64{{4, 0}, {10, 0}}, Radius: []float64{0.5, 0.5}, Length: 6, Repaired: true},
		{From: 2, To: 2, Path: [][]float64{{10, 0}, {14, 0}, {14, 3}, {10, 0}}, Radius: []float64{0.5, 0.25, 0.25, 0.5}, Length: 12},
	}
	g.Phi = []skeleton.Place{{Arc: 0, T: 0.25}, {Arc: 1, T: 0.5}, {Arc: 1, T: 0.75}, {Arc: 1, T: 1}, {Arc: 3, T: 0.5}, {Arc: -1}}
	return g, frame.Notes{Labels: []string{Hostile, "a", "b", "b", "-2", ""}}
}

// Written returns what write gives for a skeleton.
func Written(t *testing.T, write func(context.Context, io.Writer, *skeleton.Graph, frame.Notes) error, g *skeleton.Graph, notes frame.Notes) string {
	t.Helper()
	var b strings.Builder
	if err := write(t.Context(), &b, g, notes); err != nil {
		t.Fatal(err)
	}
	return b.String()
}
