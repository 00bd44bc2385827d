package neighbors

import (
	"slices"
	"testing"

	"github.com/skeleton/skeleton/metric"
)

func TestKNNOnALine(t *testing.T) {
	p, _ := metric.NewFlat([]float64{0, 1, 3, 10, 11}, 1)
	g, err := KNN(t.Context(), p, 1)
	if err != nil || g.Validate() != nil {
		t.Fatal(err, g.Validate())
	}
	if labels, _ := g.Components(); !slices.Equal(labels, []int32{0, 0, 0, 1, 1}) {
		t.Errorf("components %v", labels)
	}
	if d, _ := Geodesic(t.Context(), g, 0, 4); !slices.Equal(d, []float64{0, 1, 3, 1, 0}) {
		t.Errorf("distances %v", d)
	}
}
