package principal

import (
	"math"
	"testing"

	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/metric"
)

func TestEnergyHasItsGradient(t *testing.T) {
	points, _ := metric.NewPoints(shapes.Blob(60, 3, 1).Points)
	corners, _ := metric.NewPoints(shapes.Blob(6, 3, 2).Points)
	e := &elastic{frame: &frame{}, stiffness: 0.3, tension: 0.2}
	e.setPath(dense.View(corners.Flat(), 3), false)
	e.stiffenPath(false)
	e.joints[1].square = true
	if err := e.project(t.Context(), 1, points); err != nil {
		t.Fatal(err)
	}
	e.hold(points)
	e.vertices.Data[4] += 0.3
	gradient := dense.New(6, 3)
	energy := e.energy(gradient)
	for i, got := range gradient.Data {
		const nudge = 1e-7
		e.vertices.Data[i] += nudge
		if want := (e.energy(dense.New(6, 3)) - energy) / nudge; math.Abs(got-want) > 1e-4 {
			t.Errorf("coordinate %d has a slope of %v, want %v", i, got, want)
		}
		e.vertices.Data[i] -= nudge
	}
}
