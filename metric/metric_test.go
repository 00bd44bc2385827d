package metric_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/skeleton/skeleton/metric"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func failure[T any](_ T, err error) error { return err }

func TestDistances(t *testing.T) {
	degree := metric.EarthRadius * math.Pi / 180
	for _, c := range []struct {
		metric metric.Metric
		a, b   []float64
		want   float64
	}{
		{metric.Euclidean, []float64{1, 1}, []float64{4, 5}, 5},
		{metric.Manhattan, []float64{1, 1}, []float64{4, -3}, 7},
		{metric.Angular, []float64{2, 0, 0, 0}, []float64{3, 3, 0, 0}, math.Pi / 4},
		{metric.Angular, []float64{2, 0}, []float64{-1, 0}, math.Pi},
		{metric.GreatCircle, []float64{179.5, 0}, []float64{-179.5, 0}, degree},
		{metric.GreatCircle, []float64{10, 90}, []float64{-70, 0}, 90 * degree},
	} {
		points := must(must(metric.NewPoints([][]float64{c.a, c.b})).WithMetric(c.metric))
		swapped := metric.Subset(points, []int32{1, 0})
		for _, got := range []float64{c.metric.Distance(c.a, c.b), points.Distance(0, 1), swapped.Distance(0, 1), c.metric.FromChord(c.metric.ToChord(c.want))} {
			if math.Abs(got-c.want) > 1e-9*c.want {
				t.Errorf("%v from %v to %v is %v, want %v", c.metric, c.a, c.b, got, c.want)
			}
		}
	}
}

func TestPointsAreCopiedFromEveryType(t *testing.T) {
	rows, dense := [][]float64{{0, 0}, {3, 4}}, mat.NewDense(2, 3, []float64{0, 0, 9, 3, 4, 7})
	all := []*metric.Points{
		must(metric.NewPoints(rows)),
		must(metric.NewPoints([][]float32{{0, 0}, {3, 4}})),
		must(metric.NewPoints(dense.Slice(0, 2, 0, 2).(*mat.Dense))),
	}
	rows[1][0] = 99
	dense.Set(1, 0, 99)
	for i, p := range all {
		if p.Len() != 2 || p.Dim() != 2 || p.Distance(0, 1) != 5 {
			t.Errorf("input %d gave %v", i, p.Flat())
		}
	}
}

func TestSquareAndCondensedMatricesAgree(t *testing.T) {
	square := [][]float64{{0, 1, 2, 3}, {1, 0, 4, 5}, {2, 4, 0, 6}, {3, 5, 6, 0}}
	for _, m := range []*metric.Matrix{must(metric.NewMatrix(square)), must(metric.NewCondensed([]float64{1, 2, 3, 4, 5, 6}))} {
		for i, row := range square {
			for j, want := range row {
				if got := m.Distance(i, j); got != want {
					t.Errorf("distance from %d to %d is %v, want %v", i, j, got, want)
				}
			}
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	type rows = [][]float64
	plane := must(metric.NewPoints(rows{{0, 0}, {10, 95}}))
	for _, c := range []struct {
		err, want error
		mentions  string
	}{
		{failure(metric.NewPoints(rows{})), metric.ErrEmpty, "at least one"},
		{failure(metric.NewPoints((*mat.Dense)(nil))), metric.ErrEmpty, "at least one"},
		{failure(metric.NewPoints(&metric.Points{})), metric.ErrEmpty, "at least one"},
		{failure(metric.NewPoints(rows{{}})), metric.ErrShape, "no coordinates"},
		{failure(metric.NewPoints(rows{{1, 2}, {3}})), metric.ErrShape, "row 1"},
		{failure(metric.NewPoints(rows{{1, 2}, {3, math.NaN()}})), metric.ErrNotFinite, "row 1, column 1"},
		{failure(metric.NewPoints(rows{{math.Inf(-1)}})), metric.ErrNotFinite, "row 0, column 0"},
		{failure(metric.NewPoints(rows{{1e200}})), metric.ErrRange, "rescale"},
		{failure(metric.NewPoints(rows{{0}, {1e-200}})), metric.ErrRange, "rescale"},
		{failure(metric.NewPoints(rows{{1, 0}, {1, 1e-200}})), metric.ErrRange, "rescale"},
		{failure(plane.WithMetric(metric.GreatCircle)), metric.ErrRange, "row 1"},
		{failure(plane.WithMetric(metric.Angular)), metric.ErrRange, "row 0"},
		{failure(plane.WithMetric(9)), metric.ErrOption, "9"},
		{failure(metric.NewMatrix(rows{{0, 1}})), metric.ErrShape, "square"},
		{failure(metric.NewMatrix(rows{{0, 1}, {2, 0}})), metric.ErrAsymmetric, "row 0, column 1"},
		{failure(metric.NewMatrix(rows{{0, -1}, {-1, 0}})), metric.ErrNegative, "row 0, column 1"},
		{failure(metric.NewMatrix(rows{{1, 0.5}, {0.5, 1}})), metric.ErrRange, "diagonal"},
		{failure(metric.NewCondensed([]float64{1, 2})), metric.ErrShape, "2 distances"},
		{failure(metric.NewCondensed([]float64{1, 2, math.NaN()})), metric.ErrNotFinite, "row 1, column 2"},
		{failure(metric.NewFunc(3, nil)), metric.ErrOption, "nil"},
	} {
		if !errors.Is(c.err, c.want) || !strings.Contains(c.err.Error(), c.mentions) {
			t.Errorf("got %v, want %v that mentions %q", c.err, c.want, c.mentions)
		}
	}
}

func TestRowsOfTheWrongLengthGiveNaN(t *testing.T) {
	row := []float64{1, 2, 3}
	for _, m := range []metric.Metric{metric.Euclidean, metric.Manhattan, metric.Angular, metric.GreatCircle} {
		for _, d := range []float64{m.Distance(row, row[:2]), m.Distance(row[:2], row), m.Distance(row, nil)} {
			if !math.IsNaN(d) {
				t.Errorf("%v: got %v", m, d)
			}
		}
	}
	if d := metric.GreatCircle.Distance(row[:1], row[:1]); !math.IsNaN(d) {
		t.Errorf("between bare longitudes: got %v", d)
	}
	if got := metric.GreatCircle.AppendCoordinates(nil, row[:2]); len(got) != 2 || !math.IsNaN(got[0]) {
		t.Errorf("from a place in the plane: got %v", got)
	}
}

func TestSubsetDoesNotFollowItsRows(t *testing.T) {
	rows := []int32{0, 1}
	subset := metric.Subset(must(metric.NewCondensed([]float64{3, 4, 5})), rows)
	if rows[1] = 2; subset.Distance(0, 1) != 3 {
		t.Errorf("got %v, want 3", subset.Distance(0, 1))
	}
}
