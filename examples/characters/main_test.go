package main

import (
	"testing"

	"github.com/skeleton/skeleton/examples/internal/exampletest"
)

func TestGlyphHasSixStrokes(t *testing.T) {
	exampletest.Expect(t, main, nil, `components 1, loops 4, strokes 6`)
}
