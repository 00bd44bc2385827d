package parallel

import (
	"fmt"
	"sync/atomic"
	"testing"
)

func TestTryStopsAtTheFirstError(t *testing.T) {
	for workers := range 3 {
		var calls atomic.Int32
		err := Try(t.Context(), workers, 1000, 1, func(_, lo, _ int) error {
			if calls.Add(1); lo >= 10 {
				return fmt.Errorf("block %d", lo)
			}
			return nil
		})
		if fmt.Sprint(err) != "block 10" || int(calls.Load()) > 10+Workers(workers) {
			t.Errorf("%d workers give %v after %d calls", workers, err, calls.Load())
		}
	}
}
