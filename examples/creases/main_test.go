package main

import (
	"testing"

	"github.com/skeleton/skeleton/examples/internal/demo/demotest"
)

func TestPartHasTwelveEdgesAndTwoCircles(t *testing.T) {
	demotest.Expect(t, run, nil, `14 curves: components 3, loops 7, tips 0`)
}
