package main

import (
	"testing"

	"github.com/skeleton/skeleton/examples/internal/demo/demotest"
)

func TestEightAndY(t *testing.T) {
	demotest.Expect(t, run, nil, `skeleton: components 2, loops 2, tips 3`)
}
