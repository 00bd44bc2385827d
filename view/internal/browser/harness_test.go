package browser_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/view"
	"github.com/skeleton/skeleton/view/internal/browser"
)

var chromium context.Context

func TestMain(m *testing.M) {
	ctx, end, err := browser.Start(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	chromium = ctx
	code := m.Run()
	end()
	os.Exit(code)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A tab shows a page. The test fails if the page logs anything or asks for any other resource.
type tab struct {
	*testing.T
	ctx context.Context
}

func open[C metric.Coordinates](t *testing.T, g *skeleton.Graph, points C, opts ...view.Option) tab {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	if err := view.Save(t.Context(), path, g, points, opts...); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(chromium, 3*time.Minute)
	var listeners sync.WaitGroup
	t.Cleanup(func() { cancel(); listeners.Wait() })
	messages, requests := chromedp.Console(ctx), chromedp.Events(ctx, network.RequestWillBeSent)
	listeners.Go(func() {
		for message, err := range messages {
			if err == nil {
				t.Errorf("the page logged: %v", message)
			}
		}
	})
	listeners.Go(func() {
		for sent, err := range requests {
			if err == nil && !strings.HasSuffix(sent.Request.URL, "/page.html") && !strings.HasPrefix(sent.Request.URL, "data:") {
				t.Errorf("the page asked for %s", sent.Request.URL)
			}
		}
	})
	p := tab{t, ctx}
	p.do(chromedp.EmulateViewport(1000, 760), browser.Open(path))
	return p
}

func (p tab) do(steps ...browser.Step) {
	p.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

func eval[T any](p tab, format string, args ...any) T {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	if err != nil {
		p.Fatal(err)
	}
	return value
}

// text returns what can be read in an element, with single spaces.
func (p tab) text(selector string) string {
	p.Helper()
	return strings.Join(strings.Fields(eval[string](p, `(e => e.checkVisibility() ? e.innerText : "")(document.querySelector(%q))`, selector)), " ")
}

func (p tab) want(selector, part string) {
	p.Helper()
	if got := p.text(selector); !strings.Contains(got, part) {
		p.Errorf("%s reads %q, want it to hold %q", selector, got, part)
	}
}

// number returns the number that follows some words in an element.
func (p tab) number(selector, words string) float64 {
	p.Helper()
	_, rest, _ := strings.Cut(p.text(selector), words)
	word, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
	x, err := strconv.ParseFloat(strings.ReplaceAll(word, ",", ""), 64)
	if err != nil {
		p.Fatalf("%s reads %q, with no number after %q", selector, p.text(selector), words)
	}
	return x
}

// A patch is some pixels of a canvas, in the coordinates of the window.
type patch struct{ Left, Top, Right, Bottom, Count float64 }

func (b patch) width() float64         { return b.Right - b.Left }
func (b patch) height() float64        { return b.Bottom - b.Top }
func (b patch) centre() (x, y float64) { return (b.Left + b.Right) / 2, (b.Top + b.Bottom) / 2 }

// pixels returns the opaque pixels of a canvas whose r, g, b and row meet a condition.
func (p tab) pixels(id, condition string) patch {
	p.Helper()
	return eval[patch](p, `{
		const canvas = document.getElementById(%q), { left, top } = canvas.getBoundingClientRect();
		const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
		copy.drawImage(canvas, 0, 0);
		const { data, width } = copy.getImageData(0, 0, canvas.width, canvas.height);
		const b = { Left: 1e9, Top: 1e9, Right: 0, Bottom: 0, Count: 0 };
		const wanted = (r, g, b, row) => %s;
		for (let i = 0; i < data.length; i += 4) {
			if (data[i + 3] < 200 || !wanted(data[i], data[i + 1], data[i + 2], i / 4 / width)) continue;
			const x = left + (i / 4) %% width, y = top + Math.floor(i / 4 / width);
			b.Left = Math.min(b.Left, x), b.Right = Math.max(b.Right, x + 1);
			b.Top = Math.min(b.Top, y), b.Bottom = Math.max(b.Bottom, y + 1), b.Count++;
		}
		b;
	}`, id, condition)
}

// points returns the pixels of the points.
func (p tab) points() patch {
	p.Helper()
	return p.pixels("cloud", "r + g + b < 700")
}
