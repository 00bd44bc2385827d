// Package browser drives the viewer in headless Chromium, for its tests and for
// the pictures in the docs. It is a module of its own, so that users of the
// library need neither chromedp nor a browser.
package browser

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// Start returns the context of a browser, with no GPU and so no WebGL, and the
// function that ends it. $CHROMIUM names the program if it is not on the path.
func Start(ctx context.Context) (context.Context, func(), error) {
	opts := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU)
	for _, flag := range []string{"disable-3d-apis", "disable-quic", "disable-background-networking", "disable-component-update", "disable-lcd-text"} {
		opts = append(opts, chromedp.Flag(flag, true))
	}
	if os.Geteuid() == 0 {
		opts = append(opts, chromedp.NoSandbox)
	}
	if path := os.Getenv("CHROMIUM"); path != "" {
		opts = append(opts, chromedp.ExecPath(path))
	}
	ctx, endProgram := chromedp.NewExecAllocator(ctx, opts...)
	ctx, endTab := chromedp.NewContext(ctx)
	end := func() { endTab(); endProgram() }
	if err := chromedp.Do(ctx); err != nil {
		end()
		return nil, nil, fmt.Errorf("starting Chromium: %w", err)
	}
	return ctx, end, nil
}

// A Step is something done to a page.
type Step = chromedp.Action[chromedp.Void]

// Open loads a viewer from a file, and waits until it is drawn.
func Open(path string) Step {
	return chromedp.Steps(chromedp.Navigate("file://"+filepath.ToSlash(path)), Settle())
}

// Settle waits until the viewer has drawn all that it was asked to.
func Settle() Step {
	return chromedp.Evaluate[chromedp.Void](`new Promise((done, fail) => {
		const look = () => {
			const rows = document.getElementById("rows")?.textContent ?? "the viewer could not be found";
			if (rows.includes("could not")) fail(new Error(rows));
			else if (document.getElementById("stage").ariaBusy === "false") done();
			else setTimeout(look, 10);
		};
		requestAnimationFrame(look);
	})`, chromedp.EvalAwaitPromise)
}

// Set gives a slider a value, or chooses a menu's entry by its text.
func Set(id string, value any) Step {
	return chromedp.Steps(chromedp.Evaluate[chromedp.Void](fmt.Sprintf(`{
		const control = document.getElementById(%q);
		control.value = %q;
		if (control.value === "") throw new Error("there is no such entry");
		for (const type of ["input", "change"]) control.dispatchEvent(new Event(type));
	}`, id, fmt.Sprint(value))), Settle())
}

// Hover moves the mouse.
func Hover(x, y float64) Step {
	return chromedp.Steps(chromedp.MouseEvent(chromedp.MouseMoved, x, y), Settle())
}

// Click moves the mouse and clicks.
func Click(x, y float64) Step {
	return chromedp.Steps(Hover(x, y), chromedp.MouseClickXY(x, y), Settle())
}

// Drag moves the mouse from x, y with its button down.
func Drag(x, y, dx, dy float64, opts ...chromedp.MouseOption) Step {
	opts = append(opts, chromedp.ButtonLeft)
	return chromedp.Steps(
		chromedp.MouseEvent(chromedp.MousePressed, x, y, opts...),
		chromedp.MouseEvent(chromedp.MouseMoved, x+dx, y+dy, opts...),
		chromedp.MouseEvent(chromedp.MouseReleased, x+dx, y+dy, opts...),
		Settle(),
	)
}

// Scroll turns the mouse's wheel over x, y.
func Scroll(x, y, delta float64) Step {
	return chromedp.Steps(chromedp.MouseEvent(chromedp.MouseWheel, x, y, func(p *input.DispatchMouseEventParams) {
		p.DeltaX, p.DeltaY = 1, delta // a delta of 0 is not sent, and Chromium wants both
	}), Settle())
}
