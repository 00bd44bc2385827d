package main

import (
	"testing"

	"github.com/skeleton/skeleton/examples/internal/exampletest"
)

func TestRunsAndBasin(t *testing.T) {
	exampletest.Expect(t, main, []string{"-n", "20000"}, `components 1, loops 0, tips 2[01]\n`, `(3[6-9]|4[0-3])% of the states`)
}
