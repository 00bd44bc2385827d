package skeljson

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/formattest"
	"github.com/skeleton/skeleton/persistence"
)

const minimal = `{"version": 1,
 "nodes": [{"position": [0.0, 1.5]}],
 "arcs": [{"from": 0, "to": 0, "path": [[0.0, 1.5], [2.0, 1.0], [1.0, 3.0], [0.0, 1.5]], "length": 6.1}],
 "phi": {"arc": [0, 0], "t": [0.25, 0.7]},
 "diagram": [{"kind": "loop", "low": 0.0, "high": 3.05}],
 "params": {}}`

var exported = cmpopts.IgnoreUnexported(skeleton.Graph{})

func read(t *testing.T, file string) *skeleton.Graph {
	t.Helper()
	g, err := Read(t.Context(), strings.NewReader(file), frame.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func fixture(t testing.TB) string {
	file, err := os.ReadFile("testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(file)
}

func TestMinimal(t *testing.T) {
	g := read(t, minimal)
	if _, loops := g.Betti(); loops != 1 || g.Phi[1].T != 0.7 || g.Diagram[0].Kind != persistence.Loop || !g.Params.Coordinates {
		t.Errorf("got %+v", g)
	}
}

// markSet notes, for every exported field under v, whether it is ever not zero.
func markSet(v reflect.Value, path string, set map[string]bool) {
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				markSet(value, path+"."+field.Name, set)
			}
		}
	case reflect.Slice:
		markSet(reflect.Zero(v.Type().Elem()), path, set)
		for i := range v.Len() {
			markSet(v.Index(i), path, set)
		}
	default:
		set[path] = set[path] || !v.IsZero()
	}
}

// The fixture sets every field of a Graph, so a field that is added there and
// not here fails this test.
func TestEveryFieldSurvives(t *testing.T) {
	g := read(t, fixture(t))
	set := map[string]bool{}
	markSet(reflect.ValueOf(*g), "Graph", set)
	for path, isSet := range set {
		if !isSet {
			t.Errorf("%s is not read from testdata/version1.json; add it there and to document.go", path)
		}
	}
	if diff := cmp.Diff(fixture(t), formattest.Written(t, Write, g, frame.Notes{})); diff != "" {
		t.Error(diff)
	}
}

func large(rows int) *skeleton.Graph {
	g, _ := formattest.Graph()
	random := rand.New(rand.NewPCG(1, 2))
	for range rows {
		g.Phi = append(g.Phi, skeleton.Place{Arc: random.IntN(5) - 1, T: random.Float64()})
	}
	return g
}

func TestLargeRoundTrip(t *testing.T) {
	g := large(70_000)
	file := formattest.Written(t, Write, g, frame.Notes{})
	if !reflect.DeepEqual(read(t, file), g) || file != formattest.Written(t, Write, g, frame.Notes{Workers: 1}) {
		t.Error("the skeleton changed")
	}
}

func TestRefused(t *testing.T) {
	for _, c := range []struct {
		old, new string
		want     error
	}{
		{`"version": 1`, `"version": 2`, frame.ErrUnsupported},
		{`"version": 1,`, ``, frame.ErrMalformed},
		{`"to": 0`, `"to": 1`, skeleton.ErrInvalid},
		{`[0, 0]`, `[0, 1]`, skeleton.ErrInvalid},
		{`[0, 0]`, `[0, 0.5]`, frame.ErrMalformed},
		{`[0.25, 0.7]`, `[0.25]`, frame.ErrMalformed},
		{`[0.25, 0.7]`, `[0.25, "0.7"]`, frame.ErrMalformed},
		{`"loop"`, `"knot"`, frame.ErrMalformed},
		{`{}}`, `{}`, frame.ErrMalformed},
	} {
		if _, err := Read(t.Context(), strings.NewReader(strings.Replace(minimal, c.old, c.new, 1)), frame.Options{}); !errors.Is(err, c.want) {
			t.Errorf("with %s: got %v, want %v", c.new, err, c.want)
		}
	}
	g := large(1)
	g.Phi[0].T = math.NaN()
	if err := Write(t.Context(), io.Discard, g, frame.Notes{}); !errors.Is(err, skeleton.ErrInvalid) {
		t.Errorf("writing NaN: got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(minimal)
	f.Add(fixture(f))
	f.Fuzz(func(t *testing.T, file string) {
		g, err := Read(t.Context(), strings.NewReader(file), frame.Options{})
		if err != nil {
			formattest.CheckError(t, err)
		} else if diff := cmp.Diff(g, read(t, formattest.Written(t, Write, g, frame.Notes{})), exported, cmpopts.EquateEmpty()); diff != "" {
			t.Fatal(diff)
		}
	})
}

func BenchmarkMillionRows(b *testing.B) {
	g := large(1e6)
	var file bytes.Buffer
	b.Run("write", func(b *testing.B) {
		for b.Loop() {
			file.Reset()
			if err := Write(b.Context(), &file, g, frame.Notes{}); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			if _, err := Read(b.Context(), bytes.NewReader(file.Bytes()), frame.Options{}); err != nil {
				b.Fatal(err)
			}
		}
	})
}
