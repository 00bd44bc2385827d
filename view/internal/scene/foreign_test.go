package scene

import (
	"math"
	"testing"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/metric"
)

func TestASkeletonOfDistancesIsDrawnThroughItsRows(t *testing.T) {
	var rows [][]float64
	for i := range 200 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 100)
		rows = append(rows, []float64{50 + cos, 70 + sin})
	}
	points, _ := metric.NewPoints(rows)
	space, _ := metric.NewFunc(len(rows), func(i, j int) float64 { return 9 * points.Distance(i, j) })
	g, err := skeleton.ExtractSpace(t.Context(), space)
	if err != nil {
		t.Fatal(err)
	}
	s, err := New(t.Context(), 0, g, points)
	if err != nil {
		t.Fatal(err)
	}
	d, err := s.Draw(g)
	if err != nil || len(d.Arcs) != 1 || len(d.Arcs[0]) != len(g.Arcs[0].Path) {
		t.Fatalf("got %v, %v", d, err)
	}
	for _, v := range d.Arcs[0] {
		if radius := math.Hypot(v[0]-50, v[1]-70); math.Abs(radius-1) > 0.05 {
			t.Errorf("%v is off the circle", v)
		}
	}
}
