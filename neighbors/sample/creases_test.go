package sample_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors/sample"
)

// foldedSheet samples a square that turns by so many degrees where x is 0.
func foldedSheet(n int, degrees, noise float64) *metric.Points {
	random := rand.New(rand.NewPCG(1, 1))
	sin, cos := math.Sincos(degrees * math.Pi / 360)
	var data []float64
	for range n {
		u := 2*random.Float64() - 1
		data = append(data, u*cos, 2*random.Float64(), math.Abs(u)*sin+noise*random.NormFloat64())
	}
	points, _ := metric.NewFlat(data, 3)
	return points
}

func TestCreasesLieAlongTheFold(t *testing.T) {
	for _, c := range []struct {
		degrees, noise float64
		found          bool
	}{{90, 0, true}, {45, 0, true}, {90, 0.008, true}, {15, 0, false}, {0, 0.008, false}} {
		points := foldedSheet(8000, c.degrees, c.noise)
		rows, err := sample.Creases(t.Context(), points, 30)
		if err != nil {
			t.Fatal(err)
		}
		covered := map[int]bool{}
		for _, row := range rows {
			p := points.Row(int(row))
			if covered[int(p[1]*10)] = true; math.Abs(p[0]) > 0.15 {
				t.Errorf("%+v: %v is far from the fold", c, p)
			}
		}
		if c.found && len(covered) < 20 || !c.found && len(rows) > 0 {
			t.Errorf("%+v: %d rows cover %d of 20 stretches", c, len(rows), len(covered))
		}
	}
}

func TestCreasesOfOddInput(t *testing.T) {
	flat, _ := metric.NewFlat([]float64{1, 2}, 2)
	copies, _ := metric.NewFlat(make([]float64, 30), 3)
	for _, c := range []struct {
		points  *metric.Points
		degrees float64
		want    error
	}{{nil, 30, metric.ErrEmpty}, {flat, 30, metric.ErrShape}, {copies, math.NaN(), metric.ErrOption}, {copies, 30, nil}} {
		if rows, err := sample.Creases(t.Context(), c.points, c.degrees); !errors.Is(err, c.want) || len(rows) > 0 {
			t.Errorf("got %v and %v, want %v", rows, err, c.want)
		}
	}
}

func BenchmarkCreases(b *testing.B) {
	points := foldedSheet(200_000, 90, 0)
	for b.Loop() {
		if _, err := sample.Creases(b.Context(), points, 30); err != nil {
			b.Fatal(err)
		}
	}
}
