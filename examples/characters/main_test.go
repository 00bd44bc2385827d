package main

import (
	"testing"

	"github.com/skeleton/skeleton/examples/internal/demo/demotest"
)

func TestGlyphHasSixStrokes(t *testing.T) {
	demotest.Expect(t, run, nil, `components 1, loops 4, tips 5, strokes 6`)
}
