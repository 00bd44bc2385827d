package main

import (
	"fmt"
	"math"
	"testing"

	"github.com/skeleton/skeleton/examples/internal/exampletest"
	"github.com/skeleton/skeleton/examples/shapes"
)

func TestRepairClosesTheOutlineOfADisc(t *testing.T) {
	// Edge pixels of a ring, with a gap of four pixels.
	text := "x,y\n"
	for _, p := range shapes.Ring().Pixels(80, 1.5).Points {
		if p[0] > 20 || math.Abs(p[1]-42) > 2 {
			text += fmt.Sprintf("%v,%v\n", p[0], p[1])
		}
	}
	exampletest.Expect(t, main, []string{exampletest.TempFile(t, "ring.csv", text)}, `raw: components 1, loops 0`, `repaired and simplified: components 1, loops 1`)
}
