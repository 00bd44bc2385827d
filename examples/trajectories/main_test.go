package main

import (
	"testing"

	"github.com/skeleton/skeleton/examples/internal/exampletest"
)

func TestSharedAndDivergentParts(t *testing.T) {
	exampletest.Expect(t, main, nil, `in 13-D: components 1, loops 1`, `(?s)shared \(A, B, C, D\).*shared \(A, B, C, D\)`, `divergent \(A, B\)`, `divergent \(C, D\)`, `divergent \(A, B, C\)`, `divergent \(D\)`)
}
