package browser_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/view"
	"github.com/skeleton/skeleton/view/internal/browser"
)

// Conditions on the colour of a pixel.
const (
	firstLabel = "r == 0x56 && g == 0xb4 && b == 0xe9"
	rampStart  = "r > 60 && r < 80 && g < 40 && b > 80"
	rampEnd    = "r > 220 && g > 220 && b < 60"
	missing    = "r == 0xb8 && g == 0xbc && b == 0xc4"
	purple     = "r > g + 10 && b > g + 10"
)

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance }

// theta returns a circle with its horizontal diameter.
func theta() (*skeleton.Graph, [][]float64) {
	points := shapes.Theta().Noisy(3000, 0.02, 1).Points
	return must(skeleton.Extract(points, skeleton.WithSimplify(0.5))), points
}

func TestPanAndZoom(t *testing.T) {
	g, points := theta()
	p := open(t, g, points)
	if eval[bool](p, `document.createElement("canvas").getContext("webgl") !== null`) {
		t.Error("the browser has WebGL, so the page is not tested without it")
	}
	p.want("#counts", "3 arcs 0 tips 2 loops 1 component")
	x, y := p.points().centre()
	whole := p.points()
	if !near(whole.width(), whole.height(), 20) || whole.width() < 500 {
		t.Fatalf("the circle fills %+v", whole)
	}
	p.do(browser.Scroll(x, y, 400))
	small := p.points()
	if small.width() > 0.6*whole.width() {
		t.Errorf("zooming out went from %+v to %+v", whole, small)
	}
	p.do(browser.Drag(x, y, 50, -30))
	if moved := p.points(); !near(moved.Left, small.Left+50, 1) || !near(moved.Top, small.Top-30, 1) {
		t.Errorf("dragging went from %+v to %+v", small, moved)
	}
	p.do(chromedp.Click(chromedp.CSS("#reset")), browser.Settle())
	if got := p.points(); got != whole {
		t.Errorf("resetting gave %+v, want %+v", got, whole)
	}
}

func TestRotate(t *testing.T) {
	var wall [][]float64 // flat along y
	for _, v := range shapes.Theta().Noisy(2000, 0.02, 1).Points {
		wall = append(wall, []float64{v[0], 0, v[1]})
	}
	p := open(t, must(skeleton.Extract(wall)), wall, view.WithLevels(1))
	front := p.points()
	p.do(browser.Drag(500, 300, 160*math.Pi/2, 0))
	side, skeleton := p.points(), p.pixels("lines", "true")
	if side.width() > 20 || skeleton.width() > 20 || !near(side.height(), front.height(), 2) {
		t.Errorf("a quarter turn went from %+v to %+v, with the skeleton in %+v", front, side, skeleton)
	}
	p.do(browser.Drag(500, 300, 40, 0, chromedp.ButtonModifiers(chromedp.ModifierShift)))
	if moved := p.points(); !near(moved.Left, side.Left+40, 1) {
		t.Errorf("dragging with shift went from %+v to %+v", side, moved)
	}
}

func TestHoverAndDistanceAgreeWithTheLibrary(t *testing.T) {
	g, points := theta()
	p := open(t, g, points, view.WithLevels(1))
	box := p.pixels("lines", "true")
	x, y := box.centre()
	placeOf := func(x, y float64) skeleton.Place {
		row := slices.IndexFunc(points, func(v []float64) bool { return math.Hypot(v[0]-x, v[1]-y) < 0.015 })
		return g.Phi[row]
	}
	top, bottom := placeOf(0, 1), placeOf(0, -1)

	p.do(browser.Hover(x, box.Top+2))
	measure := must(g.Measure())[top.Arc]
	p.want("#tip", fmt.Sprint("Arc ", top.Arc))
	if !near(p.number("#tip", "Length"), measure.Length, 1e-3) || p.number("#tip", "Points") != float64(measure.Points) {
		t.Errorf("the tip reads %q, want %v and %d", p.text("#tip"), measure.Length, measure.Points)
	}
	p.do(browser.Hover(x, (y+box.Top)/2))
	if tip := p.text("#tip"); tip != "" {
		t.Errorf("over empty space the tip reads %q", tip)
	}

	p.do(browser.Set("color", "Distance from a root"), browser.Click(x, box.Top+2), browser.Hover(x, box.Bottom-2))
	if want := must(g.Route(top, bottom)).Length; !near(p.number("#tip", "From the root"), want, 0.04) {
		t.Errorf("the tip reads %q, want a distance of %v", p.text("#tip"), want)
	}
	if want := slices.Max(must(g.DistancesFrom(top))); !near(p.number("#legend", "0"), want, 0.04) {
		t.Errorf("the legend reads %q, want it to end at %v", p.text("#legend"), want)
	}
	if start, end := p.pixels("cloud", rampStart), p.pixels("cloud", rampEnd); start.Count == 0 || end.Count == 0 || start.Bottom > y || end.Top < y {
		t.Errorf("the nearest points are in %+v and the furthest in %+v", start, end)
	}
}

func TestOtherComponentsCannotBeReached(t *testing.T) {
	points := shapes.Beside(shapes.Ring(), shapes.Ring()).Noisy(2000, 0.02, 1).Points
	p := open(t, must(skeleton.Extract(points)), points, view.WithLevels(1))
	box := p.points()
	x, y := box.centre()
	p.do(browser.Set("color", "Distance from a root"), browser.Click(box.Left, y))
	if grey := p.pixels("cloud", missing); grey.Count == 0 || grey.Left < x {
		t.Errorf("the grey points are in %+v", grey)
	}
	p.want("#legend", "cannot be reached")
}

func TestSliderAndDiagramAreLinked(t *testing.T) {
	points := shapes.Ring().Noisy(2000, 0.05, 1).Points
	g := must(skeleton.Extract(points, skeleton.WithPlain(), skeleton.WithSimplify(1)))
	p := open(t, g, points)
	p.want("#option", "--simplify 1 skeleton.WithSimplify(1)")
	const keptLoop = "r == 0xd5 && g == 0x5e && row > 22" // below the legend
	x, y := p.pixels("diagram", keptLoop).centre()
	p.do(browser.Hover(x, y))
	p.want("#tip", "Loop, kept")
	p.do(browser.Click(x, y))
	p.want("#counts", "0 loops")
	p.want("#tip", "Loop, removed")
	p.do(browser.Click(x, y))
	p.want("#counts", "1 loop")

	before := p.pixels("diagram", keptLoop)
	for level := range eval[int](p, `+document.getElementById("level").max`) + 1 {
		p.do(browser.Set("level", level))
		again := must(g.Resimplify(t.Context(), skeleton.WithSimplify(p.number("#flag", "--simplify"))))
		if got := p.number("#counts", ""); got != float64(len(again.Arcs)) {
			t.Errorf("level %d has %v arcs, and %s gives %d", level, got, p.text("#flag"), len(again.Arcs))
		}
	}
	if after := p.pixels("diagram", keptLoop); after.Count <= before.Count {
		t.Error("the finest level marks no more loops as kept")
	}
}

func TestLabelsAndValues(t *testing.T) {
	const text = `</script><img src=x onerror=console.log(1)>`
	g, points := theta()
	labels, heights := make([]string, len(points)), make([]float64, len(points))
	for row, v := range points {
		if labels[row], heights[row] = "low", 10*v[1]; v[1] > 0.3 {
			labels[row] = text
		}
	}
	for _, c := range []struct {
		opt view.Option
		up  bool
	}{{nil, true}, {view.WithYDown(), false}} {
		p := open(t, g, points, c.opt, view.WithTitle(text), view.WithLabels(text, labels), view.WithValues("height", heights), view.WithLevels(1))
		p.want("h1", text)
		p.want("#legend", text+" low")
		whole := p.points()
		_, middle := whole.centre()
		if high := p.pixels("cloud", firstLabel); high.Count == 0 || (high.Bottom < middle) != c.up {
			t.Errorf("the high points are in %+v of %+v", high, whole)
		}
		p.do(chromedp.Click(chromedp.CSS("#legend button")), browser.Settle())
		alone := p.points()
		if alone.height() > whole.height()/2 {
			t.Errorf("one label alone fills %+v of %+v", alone, whole)
		}
		p.do(chromedp.Click(chromedp.CSS("#show-skeleton")))
		p.do(browser.Hover((alone.Left+alone.Right)/2, map[bool]float64{true: alone.Top + 18, false: alone.Bottom - 18}[c.up]))
		p.want("#tip", text+" "+text)
		if eval[int](p, `document.images.length`) != 0 || eval[string](p, `document.title`) != text {
			t.Error("text became markup")
		}
		p.do(browser.Set("color", "height"))
		if high := p.pixels("cloud", rampEnd); high.Count == 0 || (high.Bottom < middle) != c.up {
			t.Errorf("the high values are in %+v of %+v", high, whole)
		}
	}
}

func TestViewsOfAProjection(t *testing.T) {
	// Two lines that cross only when seen along their shortest axes.
	var points [][]float64
	for i := range 300 {
		s := float64(i)/150 - 1
		points = append(points, []float64{2 * s, 0, 0.2, 0.2}, []float64{0, s, -0.2, -0.2})
	}
	p := open(t, must(skeleton.Extract(points)), points, view.WithLevels(1))
	if flat := p.number("#trust", "Trustworthiness"); flat < 0.9 || flat >= 1 {
		t.Errorf("the table reads %q", p.text("#trust"))
	}
	box := p.points()
	x, y := box.centre()
	p.do(browser.Drag(x, y, 60, 60))
	for _, name := range []string{"False neighbours and tears", "Compression"} {
		p.do(browser.Set("color", name))
		if faults := p.pixels("cloud", purple); faults.Count == 0 || faults.width() > 120 || faults.Left > x || faults.Right < x {
			t.Errorf("%s: the faults are in %+v, want them around %v, %v", name, faults, x, y)
		}
	}
	p.do(browser.Set("color", "Stretching"), browser.Set("color", "Proximity to a point"), browser.Click(box.Right, y))
	if close := p.pixels("cloud", rampEnd); close.Count == 0 || close.Left < box.Right-100 {
		t.Errorf("the points near the right end are in %+v", close)
	}
}

func TestASampleIsDeclared(t *testing.T) {
	g, points := theta()
	open(t, g, points, view.WithMaxPoints(1200), view.WithLevels(1)).want("#rows", "sample of 1,200 of 3,000")
}

func TestDistancesOnly(t *testing.T) {
	points := must(metric.NewPoints(shapes.Y().Noisy(400, 0.02, 1).Points))
	space := must(metric.NewFunc(points.Len(), points.Distance))
	p := open(t, must(skeleton.ExtractSpace(t.Context(), space)), (*metric.Points)(nil), view.WithDistances(space))
	p.want("#rows", "at its place")
	p.want("#trust-note", "landmark MDS")
	if dots, lines := p.points(), p.pixels("lines", "true"); !near(dots.width(), lines.width(), 20) {
		t.Errorf("the points are in %+v and the skeleton in %+v", dots, lines)
	}
}

func TestAcrossTheDateLine(t *testing.T) {
	var ring [][]float64
	for _, v := range shapes.Ring().Noisy(1000, 0.02, 1).Points {
		ring = append(ring, []float64{math.Remainder(180+2*v[0], 360), 60 + v[1]})
	}
	points := must(must(metric.NewPoints(ring)).WithMetric(metric.GreatCircle))
	p := open(t, must(skeleton.Extract(points)), points, view.WithLevels(1))
	if box := p.pixels("lines", "true"); !near(box.width(), box.height(), 20) {
		t.Errorf("a circle on the ground is drawn in %+v", box)
	}
	p.want("#scale", "km")
}

func TestTrivialSkeletons(t *testing.T) {
	for _, points := range [][][]float64{{{1, 2}}, {{0}, {1}}, slices.Repeat([][]float64{{1, 2, 3, 4}}, 9)} {
		p := open(t, must(skeleton.Extract(points)), points)
		for _, name := range eval[[]string](p, `[...document.getElementById("color").options].map((o) => o.text)`) {
			p.do(browser.Set("color", name), browser.Click(600, 380))
		}
		if p.pixels("lines", "true").Count == 0 {
			t.Errorf("nothing is drawn for %v", points)
		}
	}
}
