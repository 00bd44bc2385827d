package main

import (
	"testing"

	"github.com/skeleton/skeleton/examples/internal/exampletest"
)

func TestPartHasTwelveEdgesAndTwoCircles(t *testing.T) {
	exampletest.Expect(t, main, nil, `14 curves: components 3, loops 7`)
}
