package main

import (
	"testing"

	"github.com/skeleton/skeleton/examples/internal/demo/demotest"
)

func TestRunsAndBasin(t *testing.T) {
	*states = 20_000
	demotest.Expect(t, run, nil, `components 1, loops 0, tips 2[01]\n`, `(3[6-9]|4[0-3])% of the states`)
}
