package main

import (
	"testing"

	"github.com/skeleton/skeleton/examples/internal/demo/demotest"
)

func TestStreetsAreFoundWithoutCoordinates(t *testing.T) {
	demotest.Expect(t, run, nil, `components 1, loops 4, tips 5`)
}
