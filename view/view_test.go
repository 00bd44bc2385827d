package view

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/quality"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tree() *metric.Points {
	return must(metric.NewPoints(shapes.TaperingTree(3, 1).Noisy(1500, 0.025, 1).Points))
}

func page[C metric.Coordinates](t *testing.T, g *skeleton.Graph, points C, opts ...Option) string {
	t.Helper()
	var text strings.Builder
	if err := Write(t.Context(), &text, g, points, opts...); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestTheOptionOfEachLevelReproducesIt(t *testing.T) {
	points := tree()
	for name, c := range map[string]struct{ always, own skeleton.Option }{
		"automatic": {},
		"threshold": {own: skeleton.WithSimplify(0.123456789)},
		"plain":     {always: skeleton.WithPlain()},
		"tree":      {always: skeleton.WithTree()},
	} {
		g := must(skeleton.Extract(points, c.always, c.own))
		doc := must(newDocument(t.Context(), g, points, []Option{WithLevels(6)}))
		if n := len(doc.Levels); n < 3 || n > 6 || doc.Levels[0].From.Length >= doc.Levels[n-1].From.Length || doc.Levels[doc.Start].From.Length != len(g.Arcs) {
			t.Fatalf("%s: there are %d levels, starting at %d", name, n, doc.Start)
		}
		for _, l := range doc.Levels {
			var flag string
			var value float64
			must(fmt.Sscan(l.Flag, &flag, &value))
			option := map[string]func(float64) skeleton.Option{"--detail": skeleton.WithDetail, "--simplify": skeleton.WithSimplify}[flag]
			again := must(skeleton.Extract(points, c.always, option(value)))
			if !slices.EqualFunc(again.Arcs, l.Length, func(a skeleton.Arc, length float64) bool { return math.Abs(a.Length-length) < 1e-5 }) {
				t.Errorf("%s: %s gives %d arcs, which are not the level's %d", name, l.Flag, len(again.Arcs), len(l.Length))
			}
		}
	}
}

func TestNoOptionIsClaimedForAnEditedOrLoadedSkeleton(t *testing.T) {
	points := tree()
	g := must(skeleton.Extract(points, skeleton.WithSimplify(0.05)))
	pruned := must(g.Prune(0.4))
	doc := must(newDocument(t.Context(), pruned, points, nil))
	if start := doc.Levels[doc.Start]; start.Flag != "" || start.From.Length != len(pruned.Arcs) || doc.Levels[doc.Start+1].Flag != "--simplify 0.05" {
		t.Errorf("the pruned skeleton has %d arcs and the flag %q", start.From.Length, start.Flag)
	}
	loaded := &skeleton.Graph{Nodes: g.Nodes, Arcs: g.Arcs, Phi: g.Phi, Params: g.Params}
	if doc := must(newDocument(t.Context(), loaded, points, nil)); len(doc.Levels) != 1 || doc.Levels[0].Flag != "" {
		t.Errorf("the loaded skeleton has %d levels", len(doc.Levels))
	}
}

func TestTrustworthinessIsThatOfPCA(t *testing.T) {
	points := must(metric.NewPoints(shapes.Random(3, 8, 1, 1).Noisy(500, 0.02, 1).Lifted(8, 0.05, 1).Points))
	got := must(newDocument(t.Context(), must(skeleton.Extract(points)), points, []Option{WithLevels(1)})).Projection
	for dim, stated := range map[int]trust{2: got.Flat, 3: *got.Solid} {
		pca := must(embed.PCA{Settings: embed.Settings{Dim: dim}}.Embed(t.Context(), points))
		want := must(quality.Ranks(t.Context(), points, pca.Points, 12))
		if math.Abs(stated.Trustworthiness-want.Trustworthiness)+math.Abs(stated.Continuity-want.Continuity)+math.Abs(stated.Retained+pca.Cost-1) > 1e-4 {
			t.Errorf("in %d-D: got %+v, want %v, %v and %v", dim, stated, want.Trustworthiness, want.Continuity, 1-pca.Cost)
		}
	}
	solid := tree()
	if doc := must(newDocument(t.Context(), must(skeleton.Extract(solid)), solid, []Option{WithLevels(1)})); doc.Projection != nil {
		t.Error("3-D data is called a projection")
	}
}

func TestAnEmbeddingIsShownAndJudged(t *testing.T) {
	points := must(metric.NewPoints(shapes.Random(3, 8, 1, 1).Noisy(400, 0.02, 1).Points))
	g := must(skeleton.Extract(points, skeleton.WithEmbedding(embed.MDS{})))
	want := must(quality.Ranks(t.Context(), points, g.Embedding().Points, 12)).Trustworthiness
	doc := must(newDocument(t.Context(), must(g.Tree(t.Context())), points, []Option{WithLevels(3)}))
	if doc.Deep || doc.Projection.Flat.Trustworthiness != want || doc.Projection.Solid != nil {
		t.Errorf("got %+v, want a flat view with trustworthiness %v", doc.Projection.Flat, want)
	}
}

func TestUsersTextCannotBecomeMarkup(t *testing.T) {
	const text = `</script><!--<img src=x>{{data}}`
	rows := [][]float64{{0, 0}, {1, 1}}
	html := page(t, must(skeleton.Extract(rows)), rows, WithTitle(text), WithLabels(text, []string{text, "\xff"}))
	if strings.Count(html, "</script>") != 2 || strings.Contains(html, "<img") || strings.Contains(html, "<!--") || strings.Count(html, `"levels"`) != 1 {
		t.Error("the text was not escaped")
	}
}

func TestThePageIsTheSameForAnyWorkers(t *testing.T) {
	points := shapes.Y().Noisy(400, 0.03, 1).Lifted(6, 0.02, 1).Points
	g := must(skeleton.Extract(points))
	var fractions []float64
	progress := WithProgress(func(f float64) { fractions = append(fractions, f) })
	if page(t, g, points, WithWorkers(1), WithMaxPoints(300)) != page(t, g, points, WithMaxPoints(300), progress) {
		t.Error("the pages differ")
	}
	if len(fractions) < 2 || !slices.IsSorted(fractions) || fractions[len(fractions)-1] != 1 {
		t.Errorf("the progress was %v", fractions)
	}
}

func TestErrors(t *testing.T) {
	points := tree()
	g := must(skeleton.Extract(points))
	cancelled, cancel := context.WithCancel(t.Context())
	defer cancel()
	for i, c := range []struct{ got, want error }{
		{Write(t.Context(), io.Discard, g, points.Subset([]int32{0})), metric.ErrShape},
		{Write(t.Context(), io.Discard, g, &metric.Points{}), metric.ErrEmpty},
		{Write(t.Context(), io.Discard, g, points, WithLabels("short", []int{1})), metric.ErrShape},
		{Write(t.Context(), io.Discard, g, points, WithValues("none", nil)), metric.ErrShape},
		{Write(t.Context(), io.Discard, g, points, WithDistances((*metric.Matrix)(nil))), metric.ErrShape},
		{Write(t.Context(), io.Discard, g, points, WithLevels(0)), metric.ErrOption},
		{Write(t.Context(), io.Discard, g, points, WithMaxPoints(0)), metric.ErrOption},
		{Write(cancelled, io.Discard, g, points, WithProgress(func(float64) { cancel() })), context.Canceled},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
	for _, g := range []*skeleton.Graph{nil, {}, {Nodes: g.Nodes, Arcs: g.Arcs, Params: g.Params}, {Nodes: g.Nodes, Phi: g.Phi}} {
		if Write(t.Context(), io.Discard, g, points, WithLabels("", make([]int, points.Len()))) == nil {
			t.Error("a skeleton that is not of these points was accepted")
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	for _, n := range []int{20_000, 1_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			points := must(metric.NewPoints(shapes.Random(3, 40, 5, 1).Noisy(n, 0.01, 1).Points))
			g := must(skeleton.Extract(points))
			var file bytes.Buffer
			for b.Loop() {
				file.Reset()
				if err := Write(b.Context(), &file, g, points); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(file.Len()), "bytes")
		})
	}
}
