package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// patience is how long work may take before a bar is worth showing.
const patience = 200 * time.Millisecond

// A progress draws a bar on a terminal. A nil one draws nothing.
type progress struct {
	start time.Time
	bar   *progressbar.ProgressBar
	stage string
}

func (f *inputFlags) newProgress() *progress {
	if f.Quiet || !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil
	}
	return &progress{start: time.Now()}
}

func (p *progress) show(stage string, fraction float64) {
	if p == nil || time.Since(p.start) < patience {
		return
	}
	const steps = 1000
	if stage != p.stage {
		p.clear()
		p.stage, p.bar = stage, progressbar.NewOptions(steps,
			progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionSetDescription(stage),
			progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false),
			progressbar.OptionThrottle(50*time.Millisecond),
		)
	}
	// A full bar would end its line, and a terminal that fails is no reason to stop.
	_ = p.bar.Set(min(int(fraction*steps), steps-1))
}

// of returns a function that shows the progress of one stage.
func (p *progress) of(stage string) func(fraction float64) {
	return func(fraction float64) { p.show(stage, fraction) }
}

func (p *progress) clear() {
	if p != nil && p.bar != nil {
		_ = p.bar.Clear()
	}
}
