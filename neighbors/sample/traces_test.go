package sample_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors/sample"
)

func ExampleResampler() {
	fixes, err := metric.NewPoints([][]float64{{0, 0}, {3, 0}, {3, 0}, {3, 3}})
	if err != nil {
		log.Fatal(err)
	}
	even, err := sample.Resampler{Step: 2}.Resample(context.Background(), fixes, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(even.Points.Flat())
	// Output: [0 0 2 0 3 1 3 3]
}

func TestResampleKeepsTracesApartAndSkipsGaps(t *testing.T) {
	points, _ := metric.NewFlat([]float64{0, 100, 4, 98, 50, 52}, 1)
	got, err := sample.Resampler{Step: 2, Gap: 10}.Resample(t.Context(), points, []int32{7, 9, 7, 9, 7, 7})
	if err != nil || !slices.Equal(got.Points.Flat(), []float64{0, 2, 4, 50, 52, 100, 98}) || !slices.Equal(got.Rows, []int32{0, 2, 2, 4, 5, 1, 3}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestResampleIgnoresStopsWhenChoosingItsStep(t *testing.T) {
	var data []float64
	for i := range 1000 { // nine tenths of the fixes jitter on the spot
		data = append(data, 10*float64(min(i, 100))+0.01*float64(i%2))
	}
	points, _ := metric.NewFlat(data, 1)
	if got, err := (sample.Resampler{}).Resample(t.Context(), points, nil); err != nil || math.Abs(got.Step-10) > 0.1 || got.Points.Len() > 102 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestResampleCrossesTheDateLine(t *testing.T) {
	points, _ := metric.NewFlat([]float64{179.99, 10, -179.99, 10}, 2)
	points, _ = points.WithMetric(metric.GreatCircle)
	got, err := sample.Resampler{Step: 100}.Resample(t.Context(), points, nil)
	if err != nil || got.Points.Len() != 22 {
		t.Fatalf("got %+v, %v", got, err)
	}
	for i := 1; i < 22; i++ {
		if d := got.Points.Distance(i-1, i); math.Abs(d-100) > 0.01 {
			t.Errorf("step %d is %v m", i, d)
		}
	}
}

func TestResampleOfOddInput(t *testing.T) {
	points, _ := metric.NewFlat([]float64{0, 0, 1}, 1)
	for _, c := range []struct {
		step   float64
		traces []int32
		want   error
	}{{-1, nil, metric.ErrOption}, {1e-15, nil, metric.ErrTooLarge}, {0, []int32{1}, metric.ErrShape}, {0, []int32{1, 1, 2}, nil}} {
		if _, err := (sample.Resampler{Step: c.step}).Resample(t.Context(), points, c.traces); !errors.Is(err, c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
