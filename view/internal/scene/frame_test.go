package scene

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/metric"
)

func frameOf(t *testing.T, m metric.Metric, rows [][]float64) *Frame {
	t.Helper()
	points, err := metric.NewPoints(rows)
	if err == nil {
		points, err = points.WithMetric(m)
	}
	if err != nil {
		t.Fatal(err)
	}
	f, err := NewFrame(t.Context(), 0, points)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// spread returns Gaussian points with the given axes.
func spread(axes ...[]float64) [][]float64 {
	random := rand.New(rand.NewPCG(1, 1))
	rows := make([][]float64, 500)
	for i := range rows {
		rows[i] = make([]float64, len(axes[0]))
		for _, axis := range axes {
			step := random.NormFloat64()
			for k, x := range axis {
				rows[i][k] += step * x
			}
		}
	}
	return rows
}

func TestSolidsAreUprightAndNeverMirrored(t *testing.T) {
	for _, c := range []struct {
		name string
		rows [][]float64
		up   string
	}{
		{"tree", spread([]float64{1, 0, 0}, []float64{0, 2, 0}, []float64{0, 0, 5}), "z"},
		{"bush", spread([]float64{1.2, 0, 0}, []float64{0, 1.2, 0}, []float64{0, 0, 1}), "z"},
		{"terrain", spread([]float64{5, 0, 0}, []float64{0, 5, 0}, []float64{0, 0, 1}), "y"},
		{"one place", [][]float64{{1, 2, 3}, {1, 2, 3}}, "z"},
	} {
		f := frameOf(t, metric.Euclidean, c.rows)
		x, y, z := f.Place([]float64{1, 0, 0}), f.Place([]float64{0, 1, 0}), f.Place([]float64{0, 0, 1})
		if f.Names[1] != c.up || f.Projected || math.Abs(cross(x[:], y[:])[1]-z[1]) > 1e-9 {
			t.Errorf("%s: the axes are %q, and x, y and z go to %v, %v and %v", c.name, f.Names, x, y, z)
		}
	}
}

func TestManyColumnsAreProjected(t *testing.T) {
	rows := spread([]float64{1, 2, 3, 4, 5}, []float64{1, 0, -1, 0, 1})
	f := frameOf(t, metric.Euclidean, rows)
	a, b := f.Place(rows[0]), f.Place(rows[1])
	if got, want := math.Hypot(a[0]-b[0], a[1]-b[1]), metric.Euclidean.Distance(rows[0], rows[1]); !f.Projected || math.Abs(got-want) > 1e-6 {
		t.Errorf("two points of a plane are drawn %v apart, want %v", got, want)
	}
}

func TestMapsAreCutAtTheWidestGap(t *testing.T) {
	for _, c := range []struct{ west, east float64 }{{179, -179}, {-1, 1}, {359, 1}, {10, 12}} {
		f := frameOf(t, metric.GreatCircle, [][]float64{{c.west, 60}, {c.east, 60}})
		west, east := f.Place([]float64{c.west, 60}), f.Place([]float64{c.east, 60})
		if east[0]-west[0] != 2 || math.Abs(f.Stretch-0.5) > 1e-9 || len(f.Join(west, east)) != 1 {
			t.Errorf("%v is drawn from %v to %v, stretched by %v", c, west, east, f.Stretch)
		}
	}
}

func TestLinesLeaveAMapOfTheWorldAtItsEdges(t *testing.T) {
	var equator [][]float64
	for longitude := -175.0; longitude < 180; longitude += 10 {
		equator = append(equator, []float64{longitude, 0})
	}
	got := frameOf(t, metric.GreatCircle, equator).Join(Vec{170, 0}, Vec{-150, 8})
	if want := [][]Vec{{{170, 0}, {180, 2}}, {{-180, 2}, {-150, 8}}}; !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSample(t *testing.T) {
	rows := Sample(100_000, 1001)
	if len(rows) != 1001 || !slices.IsSorted(rows) || rows[500] < 45_000 || rows[500] > 55_000 {
		t.Errorf("got %d rows, with median %d", len(rows), rows[len(rows)/2])
	}
	if rows := Sample(3, 5); !slices.Equal(rows, []int32{0, 1, 2}) {
		t.Errorf("got %v, want every row", rows)
	}
}
