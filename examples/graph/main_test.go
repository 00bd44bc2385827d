package main

import (
	"testing"

	"github.com/skeleton/skeleton/examples/internal/exampletest"
)

func TestStreetsAreFoundWithoutCoordinates(t *testing.T) {
	exampletest.Expect(t, main, nil, `11 nodes and 14 arcs`, `components 1, loops 4`)
}
