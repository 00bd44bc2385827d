package plot

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/som"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/view/internal/colors"
)

var red, blue = color.RGBA{255, 0, 0, 255}, color.RGBA{0, 0, 255, 255}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func render(t testing.TB, format string, panels ...Panel) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := (Figure{Panels: panels, Columns: len(panels), Width: 500 * len(panels)}).Write(t.Context(), &file, format); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func picture(t *testing.T, panels ...Panel) image.Image {
	t.Helper()
	return must(png.Decode(bytes.NewReader(render(t, "png", panels...))))
}

// find returns the bounds and number of the pixels of a colour.
func find(img image.Image, c color.RGBA) (bounds image.Rectangle, count int) {
	pixels := img.(*image.RGBA)
	for y := range pixels.Rect.Dy() {
		for x := range pixels.Rect.Dx() {
			if pixels.RGBAAt(x, y) == c {
				bounds, count = bounds.Union(image.Rect(x, y, x+1, y+1)), count+1
			}
		}
	}
	return bounds, count
}

// texts returns the text of a picture, and fails unless its SVG is well formed.
func texts(t *testing.T, panel Panel) (all []string) {
	t.Helper()
	decoder := xml.NewDecoder(bytes.NewReader(render(t, "svg", panel)))
	for {
		token, err := decoder.Token()
		if err == io.EOF {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok && len(bytes.TrimSpace(text)) > 0 {
			all = append(all, string(text))
		}
	}
}

func wantTexts(t *testing.T, panel Panel, wanted ...string) {
	t.Helper()
	got := texts(t, panel)
	for _, want := range wanted {
		if !slices.Contains(got, want) {
			t.Errorf("%q is not among %q", want, got)
		}
	}
}

func theta() (*skeleton.Graph, [][]float64) {
	points := shapes.Theta().Noisy(1500, 0.03, 1).Points
	return must(skeleton.Extract(points, skeleton.WithSimplify(0.5))), points
}

func TestAxesAreEqual(t *testing.T) {
	for _, size := range [][2]float64{{1, 1}, {4, 1}, {1, 3}, {20, 1}} {
		corners := [][]float64{{0, 0}, size[:]}
		got, _ := find(picture(t, Scatter(corners, WithMarks(Style{Color: red, Width: 2}, corners...), WithTitle("a\nb"))), red)
		const mark = 4 // pixels
		if height := float64(got.Dx()-mark) * size[1] / size[0]; math.Abs(float64(got.Dy()-mark)-height) > 4 {
			t.Errorf("a box of %v is drawn %d by %d", size, got.Dx(), got.Dy())
		}
	}
}

func TestWhichWayIsUp(t *testing.T) {
	for _, c := range []struct {
		name      string
		low, high []float64
		opt       Option
	}{
		{"plane", []float64{0, 0}, []float64{1, 1}, nil},
		{"image", []float64{0, 1}, []float64{1, 0}, WithYDown()},
		{"from above", []float64{0, 0, 5}, []float64{1, 1, 0}, WithView(0, 90)},
		{"from behind", []float64{1, 0, 0}, []float64{0, 0, 1}, WithView(180, 0)},
	} {
		img := picture(t, Scatter([][]float64{c.low, c.high}, c.opt, WithMarks(Style{Color: red}, c.low), WithMarks(Style{Color: blue}, c.high)))
		low, _ := find(img, red)
		high, _ := find(img, blue)
		if high.Empty() || high.Min.Y >= low.Min.Y || high.Min.X <= low.Min.X {
			t.Errorf("%s: %v is not above and right of %v", c.name, high, low)
		}
	}
}

func TestPointsHaveTheColoursOfTheirArcs(t *testing.T) {
	g, points := theta()
	img := picture(t, Skeleton(g, points))
	for arc, category := range colors.OfArcs(g) {
		if _, count := find(img, colors.Arc(int(category))); count < 500 {
			t.Errorf("arc %d has %d pixels", arc, count)
		}
	}
	alone := picture(t, Skeleton(g, (*metric.Points)(nil)))
	_, ink := find(alone, colors.Ink)
	if _, dots := find(alone, colors.Arc(0)); dots > 0 || ink < 1000 {
		t.Errorf("the skeleton alone has %d pixels of ink and %d of points", ink, dots)
	}
	labelled := picture(t, Skeleton(g, (*metric.Points)(nil), WithLabels(make([]int, len(points)))))
	if _, dots := find(labelled, colors.Category(0)); dots < 5000 {
		t.Errorf("the rows at their places have %d pixels", dots)
	}
}

func TestASkeletonIsDrawnInItsEmbedding(t *testing.T) {
	points := shapes.Ring().Noisy(400, 0.02, 1).Lifted(5, 0, 1).Points
	g := must(skeleton.Extract(points, skeleton.WithEmbedding(embed.MDS{})))
	panel := Skeleton(g, points, WithPointColor(red), WithoutAxes())
	dots, _ := find(picture(t, panel), red)
	if ink, _ := find(picture(t, panel), colors.Ink); !ink.In(dots) || !dots.Inset(30).In(ink) {
		t.Errorf("the points are in %v and the skeleton in %v", dots, ink)
	}
	wantTexts(t, Skeleton(g, points), "x", "y") // and not principal axes
}

func TestManyPointsMakeASmallSVG(t *testing.T) {
	file := render(t, "svg", Scatter(shapes.Ring().Noisy(100_000, 0.05, 1).Points))
	if len(file) > 300_000 || !bytes.Contains(file, []byte("data:image/png")) {
		t.Errorf("the file has %d bytes", len(file))
	}
}

func TestManyLinesAreDrawnLikeFew(t *testing.T) {
	points := [][]float64{{0, 0}, {3, 1}, {1, 3}}
	draw := func(copies int) (image.Rectangle, int) {
		return find(picture(t, Scatter(points, WithEdges(Style{Color: red, Width: 3}, append(make([][2]int32, copies), [2]int32{0, 1}, [2]int32{2, 0})))), red)
	}
	few, fewPixels := draw(0)
	many, manyPixels := draw(vectorLines)
	if !few.Inset(3).In(many) || !many.Inset(3).In(few) || math.Abs(float64(manyPixels)/float64(fewPixels)-1) > 0.1 {
		t.Errorf("few cover %d pixels in %v, and many %d in %v", fewPixels, few, manyPixels, many)
	}
}

func TestPDFImagesAreTheRightWayUp(t *testing.T) {
	img := image.NewRGBA(image.Rect(5, 7, 6, 9))
	img.SetRGBA(5, 7, red)
	// vgpdf draws the first row at the bottom.
	if got := upsideDown(img); got.RGBAAt(0, 1) != red || got.RGBAAt(0, 0) == red {
		t.Errorf("got %v", got.Pix)
	}
}

func TestTextStaysText(t *testing.T) {
	labels := []string{"</svg>", "$x^2", "a\x00\xffb", "γδ &amp;"}
	panel := Scatter([][]float64{{0, 0}, {1, 1}, {2, 0}, {3, 3}}, WithLabels(labels), WithTitle("<script>"))
	wantTexts(t, panel, "</svg>", "$x^2", "a \uFFFDb", "γδ &amp;", "<script>")
	if file := render(t, "pdf", panel); !bytes.HasPrefix(file, []byte("%PDF")) || bytes.Contains(file, []byte("CreationDate")) {
		t.Error("the PDF is not one, or holds the time")
	}
}

func TestMapAcrossTheDateLine(t *testing.T) {
	fiji := must(must(metric.NewPoints([][]float64{{177, -19}, {-177, -15}})).WithMetric(metric.GreatCircle))
	wantTexts(t, Scatter(fiji), "178°E", "180°", "178°W", "16°S")
}

func TestDiagramCountsWhatWasKept(t *testing.T) {
	g, _ := theta()
	wantTexts(t, Diagram(g), "component (1)", "loop (2)", "threshold 0.5")
}

func TestFaultsOfAFoldedSheet(t *testing.T) {
	var flat, folded [][]float64
	for i := range 400 {
		x, y := float64(i%20)+math.Sin(float64(i))/4, float64(i/20)+math.Cos(float64(3*i))/4
		flat, folded = append(flat, []float64{x, y}), append(folded, []float64{math.Abs(x - 9.5), y})
	}
	input, output := must(metric.NewPoints(flat)), must(metric.NewPoints(folded))
	purple := func(panel Panel) (count int) {
		img := picture(t, panel).(*image.RGBA)
		for y := range img.Rect.Dy() {
			for x := range img.Rect.Dx() / 2 { // left of the key
				if c := img.RGBAAt(x, y); int(c.R) > int(c.G)+20 && int(c.B) > int(c.G)+20 {
					count++
				}
			}
		}
		return count
	}
	for name, view := range map[string]func(metric.Space, *metric.Points, ...Option) Panel{"CheckViz": CheckViz, "Compression": Compression} {
		if faithful, faulty := purple(view(input, input)), purple(view(input, output)); faithful > 0 || faulty < 3000 {
			t.Errorf("%s has %d purple pixels for the sheet and %d for its fold", name, faithful, faulty)
		}
	}
	wantTexts(t, CheckViz(input, input), "Trustworthiness 1.000, continuity", "1.000")
	wantTexts(t, Shepard(input, output), "distance in the input")
	if near, _ := find(picture(t, Proximity(input, input, 0)), ringColor); near.Empty() || near.Min.X > 150 || near.Min.Y < 200 {
		t.Errorf("row 0 is ringed at %v, want the bottom left", near)
	}
}

func TestViewsOfAMap(t *testing.T) {
	points := must(metric.NewPoints(shapes.Y().Noisy(300, 0.05, 1).Points))
	m := must(som.SOM{Shape: []int{5, 4}}.Train(t.Context(), points))
	// Neuron 4 is at the bottom right, and the nearest to itself.
	img := picture(t, NeuronDistances(m, 4))
	ring, _ := find(img, ringColor)
	if got := img.At(ring.Max.X+8, ring.Min.Y); ring.Min.X < 250 || ring.Min.Y < img.Bounds().Dy()/2 || got != colors.Proximity(0) {
		t.Errorf("the chosen neuron is at %v, and is %v", ring, got)
	}
	if _, count := find(picture(t, UMatrix(m)), colors.Ramp(1)); count < 2000 {
		t.Errorf("the highest neuron has %d pixels", count)
	}
	if _, count := find(picture(t, Similarity(m)), colors.Similarity(must(m.Similarity(t.Context()))[7])); count < 2000 {
		t.Errorf("a neuron has %d pixels of its colour", count)
	}
	edges := []som.Edge{{From: 0, To: 1, Weight: 16}, {From: 1, To: 2, Weight: 9}, {From: 0, To: 7, Weight: 1}, {From: 3, To: 4}}
	wantTexts(t, Connections(m, edges), "9 to 16", "0 to 1")
}

func TestAwkwardData(t *testing.T) {
	notFinite := regexp.MustCompile(`[ ,"ML(]([+-]Inf|NaN)`)
	for name, rows := range map[string][][]float64{
		"one point":    {{1, 2}},
		"identical":    {{0, 0, 0}, {0, 0, 0}},
		"one column":   {{1}, {2}, {4}},
		"upright":      {{1, 1}, {1, 2}},
		"wide":         {{1, 2, 3, 4, 5, 6}, {2, 2, 2, 2, 2, 2}},
		"huge":         {{1e59, 0, 0}, {-1e59, 1e59, 1}},
		"tiny":         {{1e-59, 0}, {0, 1e-59}},
		"far and fine": {{1e15, 1}, {1e15 + 0.125, 1}},
	} {
		points, g := must(metric.NewPoints(rows)), must(skeleton.Extract(rows))
		values := slices.Repeat([]float64{1e300}, len(rows))
		values[0] = math.NaN()
		panels := []Panel{Skeleton(g, rows), Diagram(g), Scatter(rows, WithValues("", values)), Proximity(points, points, 0), {}}
		if len(rows) > 1 {
			panels = append(panels, CheckViz(points, points), Stretching(points, points), Shepard(points, points))
		}
		if bad := notFinite.Find(render(t, "svg", panels...)); bad != nil {
			t.Errorf("%s: the SVG holds %s", name, bad)
		}
	}
}

func TestCrampedPanels(t *testing.T) {
	labels := make([]string, 40)
	for i := range labels {
		labels[i] = strings.Repeat(fmt.Sprint(i), 5000)
	}
	panel := Scatter(shapes.Blob(40, 5, 1).Points, WithLabels(labels), WithTitle(strings.Repeat("word ", 5000)))
	for _, format := range []string{"svg", "png", "pdf"} {
		if err := (Figure{Panels: []Panel{panel}, Width: MinColumnWidth}).Write(t.Context(), io.Discard, format); err != nil {
			t.Error(err)
		}
	}
}

func TestErrors(t *testing.T) {
	g, rows := theta()
	points := must(metric.NewPoints(rows))
	broken := &skeleton.Graph{Nodes: g.Nodes, Arcs: g.Arcs[:1], Phi: g.Phi}
	for i, c := range []struct {
		panel Panel
		want  error
	}{
		{Skeleton(nil, rows), metric.ErrEmpty},
		{Skeleton(&skeleton.Graph{}, rows), metric.ErrEmpty},
		{Skeleton(g, rows[1:]), metric.ErrShape},
		{Skeleton(g, shapes.Blob(len(rows), 3, 1).Points), metric.ErrShape},
		{Skeleton(broken, rows), metric.ErrRange},
		{Diagram(nil), metric.ErrEmpty},
		{Scatter((*metric.Points)(nil)), metric.ErrEmpty},
		{Scatter(&metric.Points{}), metric.ErrEmpty},
		{Scatter([][]float64{{math.NaN()}}), metric.ErrNotFinite},
		{Scatter(rows, WithLabels([]int{1})), metric.ErrShape},
		{Scatter(rows, WithValues("", []float64{})), metric.ErrShape},
		{Scatter(rows, WithEdges(Style{}, [][2]int32{{0, -1}})), metric.ErrRange},
		{Scatter(rows, WithLines(Style{}, [][]float64{{1}})), metric.ErrShape},
		{Scatter(rows, WithMarks(Style{}, []float64{1, math.Inf(1)})), metric.ErrNotFinite},
		{Scatter(rows, WithPointSize(math.NaN())), metric.ErrOption},
		{Scatter(rows, WithView(math.Inf(1), 0)), metric.ErrOption},
		{CheckViz(nil, points), metric.ErrEmpty},
		{Shepard(points, nil), metric.ErrEmpty},
		{Proximity(points, points.Subset([]int32{0}), 5), metric.ErrShape},
		{UMatrix(nil), metric.ErrEmpty},
		{Similarity(&som.Map{}), metric.ErrEmpty},
	} {
		if err := (Figure{Panels: []Panel{c.panel}}).Write(t.Context(), io.Discard, "svg"); !errors.Is(err, c.want) {
			t.Errorf("case %d: got %v, want %v", i, err, c.want)
		}
	}
	one := []Panel{Scatter(rows)}
	for _, f := range []Figure{{}, {Panels: one, Columns: -1}, {Panels: one, Columns: math.MaxInt}, {Panels: one, Width: 1e6}, {Panels: one, Width: -1}} {
		if err := f.Write(t.Context(), io.Discard, "png"); !errors.Is(err, metric.ErrOption) {
			t.Errorf("%d columns in %d pixels: got %v", f.Columns, f.Width, err)
		}
	}
}

func TestAFailureLeavesTheFileAlone(t *testing.T) {
	path, panel := filepath.Join(t.TempDir(), "a.SVG"), Scatter([][]float64{{0, 0}})
	if err := Save(t.Context(), path, panel); err != nil {
		t.Fatal(err)
	}
	before := must(os.ReadFile(path))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Save(ctx, path, panel, panel); !errors.Is(err, context.Canceled) || !bytes.Equal(before, must(os.ReadFile(path))) {
		t.Errorf("got %v, or the file changed", err)
	}
}

func BenchmarkMillionPoints(b *testing.B) {
	cloud := shapes.Random(3, 40, 5, 1).Noisy(1_000_000, 0.01, 1)
	points := must(metric.NewPoints(cloud.Points))
	figure := Figure{Panels: []Panel{Skeleton(must(skeleton.Extract(points)), points)}}
	for _, format := range []string{"png", "svg", "pdf"} {
		b.Run(format, func(b *testing.B) {
			var file bytes.Buffer
			for b.Loop() {
				file.Reset()
				if err := figure.Write(b.Context(), &file, format); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(file.Len()), "bytes")
		})
	}
}
