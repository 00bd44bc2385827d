package parallel

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestForVisitsEachIndexOnce(t *testing.T) {
	for _, n := range []int{0, 1, 7, 1000} {
		visits := make([]int, n)
		err := For(t.Context(), 0, n, 7, func(_, lo, hi int) {
			for i := lo; i < hi; i++ {
				visits[i]++
			}
		})
		if err != nil || slices.ContainsFunc(visits, func(v int) bool { return v != 1 }) {
			t.Errorf("n = %d: visits %v, error %v", n, visits, err)
		}
	}
}

func TestForStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	blocks := 0
	err := For(ctx, 1, 100, 1, func(_, _, _ int) { blocks++; cancel() })
	if !errors.Is(err, context.Canceled) || blocks != 1 {
		t.Errorf("ran %d blocks, error %v", blocks, err)
	}
}

func TestForPanicsInTheCaller(t *testing.T) {
	defer func() {
		if got := recover(); got != "boom" {
			t.Errorf("recovered %v", got)
		}
	}()
	_ = For(t.Context(), 0, 100, 1, func(_, _, _ int) { panic("boom") })
}
