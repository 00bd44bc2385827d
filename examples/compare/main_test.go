package main

import (
	"fmt"
	"testing"

	"github.com/skeleton/skeleton/examples/internal/exampletest"
)

func TestEveryMethodFindsAThinCross(t *testing.T) {
	text := "x,y\n"
	for i := range 201 {
		text += fmt.Sprintf("%d,100\n100,%d\n", i, i)
	}
	*truthFile = exampletest.TempFile(t, "truth.json", `{"vertices": [[100,100], [0,100], [200,100], [100,0], [100,200]], "edges": [[0,1], [0,2], [0,3], [0,4]]}`)
	exampletest.Expect(t, main, []string{exampletest.TempFile(t, "cross.csv", text)},
		`skeleton \| default \| 1, 0, 4 ✓ \| 0\.`, `PGA .* 1, 0, 4 ✓ \| 0\.`, `LDPC .* points only \| 0\.`, `MGR .* 1, 0, 4 ✓`)
}
