package sample_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors/sample"
)

func sampleOf(t *testing.T, rows [][]float64, opts ...sample.Option) (s *sample.Sample, components int) {
	t.Helper()
	points, err := metric.NewPoints(rows)
	if err != nil {
		t.Fatal(err)
	}
	if s, err = sample.New(t.Context(), points, opts...); err != nil {
		t.Fatal(err)
	}
	if err := s.Validate(points); err != nil {
		t.Fatal(err)
	}
	_, components = s.Graph.Components()
	return s, components
}

func countFrom(rows []int32, first int) int {
	return len(slices.DeleteFunc(slices.Clone(rows), func(row int32) bool { return int(row) < first }))
}

func TestBackgroundIsDroppedHoweverMuchThereIs(t *testing.T) {
	for _, noise := range []int{50, 500, 5000} {
		t.Run(fmt.Sprint(noise), func(t *testing.T) {
			s, components := sampleOf(t, shapes.Theta().Noisy(5000, 0.01, 1).WithBackground(noise, 1).Points)
			// About a tenth of the background lies on the shape.
			kept := countFrom(s.Rows, 5000)
			if components != 1 || kept > noise/4 || len(s.Rows)-kept < 4800 {
				t.Errorf("kept %d of the shape and %d of the noise, in %d components", len(s.Rows)-kept, kept, components)
			}
		})
	}
}

func TestSparseLineIsKept(t *testing.T) {
	rows := shapes.Ring().Noisy(20_000, 0.01, 2).Points
	for i := range 60 {
		rows = append(rows, []float64{1 + 0.03*float64(i), 0.001 * math.Sin(float64(i))})
	}
	if s, components := sampleOf(t, rows); components != 1 || countFrom(s.Rows, 20_000) < 55 {
		t.Errorf("kept %d of the line's 60 points, in %d components", countFrom(s.Rows, 20_000), components)
	}
}

func TestGapOfOnePixelIsReal(t *testing.T) {
	var rows [][]float64
	for x := range 41 {
		for y := range 5 {
			if x != 20 {
				rows = append(rows, []float64{float64(x), float64(y)})
			}
		}
	}
	if s, components := sampleOf(t, rows, sample.WithSize(50)); !s.Lattice || components != 2 || len(s.Rows) != len(rows) {
		t.Errorf("lattice %v, %d components, %d vertices", s.Lattice, components, len(s.Rows))
	}
}

func TestScanLinesAreOneSurface(t *testing.T) {
	var rows [][]float64
	for line := range 30 {
		for x := range 400 {
			rows = append(rows, []float64{float64(x), 12 * float64(line)})
		}
	}
	s, components := sampleOf(t, rows)
	across := 0
	for v, row := range s.Rows {
		if slices.ContainsFunc(s.Graph.Neighbors(v), func(u int32) bool { return s.Rows[u]/400 != row/400 }) {
			across++
		}
	}
	if components != 1 || 10*across < 9*len(s.Rows) {
		t.Errorf("%d components; %d of %d vertices reach another line", components, across, len(s.Rows))
	}
}

func TestOptionsOverrideTheScale(t *testing.T) {
	rows := shapes.Ring().Noisy(2000, 0.02, 3).Points
	if s, _ := sampleOf(t, rows, sample.WithK(25), sample.WithSize(500)); s.K != 25 || s.Drawn != 500 || len(s.Graph.Neighbors(0)) < 25 {
		t.Errorf("k %d on %d rows", s.K, s.Drawn)
	}
	s, _ := sampleOf(t, rows, sample.WithRadius(0.1))
	if longest := slices.Max(s.Graph.Lengths(0)); s.K != 0 || longest > 0.1 || longest < 0.09 {
		t.Errorf("k %d, and an edge of %v", s.K, longest)
	}
}
