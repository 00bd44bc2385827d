package main

import (
	"fmt"
	"testing"

	"github.com/skeleton/skeleton/examples/internal/exampletest"
)

func TestEveryMethodKeepsTheNeighboursOfALine(t *testing.T) {
	text := "x,y,z,half\n"
	for i := range 40 {
		text += fmt.Sprintf("%d,%d,%d,%d\n", i*(i+50), 3*i, i%2, i/20)
	}
	exampletest.Expect(t, main, []string{"-label", "half", exampletest.TempFile(t, "line.csv", text)}, `(\| \w+ \| (1\.000|0\.9\d\d) .*\n){12}`)
}
