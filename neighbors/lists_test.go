package neighbors_test

import (
	"slices"
	"testing"

	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/internal/oracle"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

func TestGraphOfFirstIsThatOfASmallerK(t *testing.T) {
	ctx, points := t.Context(), oracle.Must(metric.NewPoints(shapes.Blob(300, 3, 1).Points))
	lists := oracle.Must(neighbors.Nearest(ctx, points, 9))
	for _, k := range []int{1, 4, 9, 50} {
		got, want := oracle.Must(lists.GraphOfFirst(ctx, k)), oracle.Must(neighbors.KNN(ctx, points, min(k, 9)))
		if !slices.Equal(slices.Collect(got.Edges()), slices.Collect(want.Edges())) {
			t.Errorf("k = %d gives other edges", k)
		}
	}
}
