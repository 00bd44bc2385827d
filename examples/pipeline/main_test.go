package main

import (
	"testing"

	"github.com/skeleton/skeleton/examples/internal/exampletest"
)

func TestEightAndY(t *testing.T) {
	exampletest.Expect(t, main, nil, `skeleton: components 2, loops 2, arcs [56]`)
}
