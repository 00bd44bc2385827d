package main

import (
	"testing"

	"github.com/skeleton/skeleton/examples/internal/demo/demotest"
)

func TestSharedAndDivergentParts(t *testing.T) {
	demotest.Expect(t, run, nil, `in 13-D: components 1, loops 1, tips 3`, `(?s)shared \(A, B, C, D\).*shared \(A, B, C, D\)`, `divergent \(A, B\)`, `divergent \(C, D\)`, `divergent \(A, B, C\)`, `divergent \(D\)`)
}
