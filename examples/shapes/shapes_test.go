package shapes_test

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
)

func Example() {
	cloud := shapes.Beside(shapes.Theta(), shapes.Y()).Noisy(2000, 0.03, 1).WithBackground(50, 1)
	fmt.Println(len(cloud.Points), "points")
	fmt.Println(cloud.Components(), "components,", cloud.Loops(), "loops,", cloud.Tips(), "tips")
	// Output:
	// 2050 points
	// 2 components, 2 loops, 3 tips
}

func TestTopology(t *testing.T) {
	roll, _ := shapes.SwissRoll(1, 1)
	for name, c := range map[string]struct {
		figure shapes.Figure
		want   [3]int
	}{
		"line":   {shapes.Line(), [3]int{1, 0, 2}},
		"ring":   {shapes.Ring(), [3]int{1, 1, 0}},
		"cross":  {shapes.Cross(), [3]int{1, 0, 4}},
		"eight":  {shapes.FigureEight(), [3]int{1, 2, 0}},
		"tree":   {shapes.TaperingTree(3, 1), [3]int{1, 0, 9}},
		"lifted": {shapes.Theta().Noisy(1, 0, 1).Lifted(9, 0, 1).Figure, [3]int{1, 2, 0}},
		"blob":   {shapes.Blob(1, 3, 1).Figure, [3]int{1, 0, 0}},
		"roll":   {roll.Figure, [3]int{1, 0, 2}},
	} {
		if got := [3]int{c.figure.Components(), c.figure.Loops(), c.figure.Tips()}; got != c.want {
			t.Errorf("%s has components, loops and tips %v, want %v", name, got, c.want)
		}
	}
}

func TestRandomHasWhatWasAsked(t *testing.T) {
	for seed := range uint64(12) {
		vertices := 8 + 4*int(seed)
		f := shapes.Random(2+int(seed%2), vertices, vertices/4, seed)
		if len(f.Vertices) != vertices || f.Components() != 1 || f.Loops() != vertices/4 {
			t.Errorf("seed %d: %d vertices, %d components, %d loops", seed, len(f.Vertices), f.Components(), f.Loops())
		}
	}
}

func TestPointsLieAroundTheFigure(t *testing.T) {
	for name, c := range map[string]struct {
		draw func() shapes.Cloud
		rms  float64
	}{
		"noisy":  {func() shapes.Cloud { return shapes.Ring().Noisy(2000, 0.02, 1) }, 0.02},
		"tubes":  {func() shapes.Cloud { return shapes.Y().Tubes(2000, 0.1, 1) }, 0.1},
		"pixels": {func() shapes.Cloud { return shapes.Ring().Pixels(100, 6) }, 6 / math.Sqrt(3)},
		"lifted": {func() shapes.Cloud { return shapes.Y().Noisy(500, 0, 1).Lifted(64, 0.05, 1) }, 0.05},
	} {
		cloud := c.draw()
		distances := cloud.Distances(cloud.Points)
		if rms := floats.Norm(distances, 2) / math.Sqrt(float64(len(distances))); !(math.Abs(rms/c.rms-1) < 0.05) {
			t.Errorf("%s: points are %v from the figure, want %v", name, rms, c.rms)
		}
		if !reflect.DeepEqual(cloud, c.draw()) || len(cloud.Arc) != len(cloud.Points) {
			t.Errorf("%s is not repeatable, or not labelled", name)
		}
	}
}

func TestArcLabels(t *testing.T) {
	if got := slices.Compact(slices.Sorted(slices.Values(shapes.Theta().Noisy(200, 0, 1).Arc))); !slices.Equal(got, []int32{0, 1, 2}) {
		t.Errorf("a theta has arcs %v", got)
	}
}

func TestEmptyFigureGivesNoPoints(t *testing.T) {
	f := shapes.Beside(shapes.Figure{})
	for _, c := range []shapes.Cloud{f.Noisy(5, 1, 1), f.Tubes(5, 1, 1), f.Pixels(5, 1), shapes.Blob(-1, -1, 1)} {
		if c = c.WithBackground(5, 1).Lifted(5, 1, 1); len(c.Points) != 0 {
			t.Errorf("got %d points", len(c.Points))
		}
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	const many = math.MaxInt
	line, cloud := shapes.Line(), shapes.Line().Noisy(5, 0, 1)
	ragged := shapes.Cloud{Figure: line, Points: [][]float64{{1, 2}, {1, 2, 3}}}
	roll, _ := shapes.SwissRoll(many, 1)
	for want, clouds := range map[error][]shapes.Cloud{
		metric.ErrOption: {line.Noisy(5, math.NaN(), 1), line.Tubes(5, -1, 1), line.Pixels(5, math.Inf(1)), cloud.Lifted(3, math.NaN(), 1)},
		metric.ErrShape:  {ragged.WithBackground(1, 1), ragged.Lifted(3, 0, 1)},
		metric.ErrTooLarge: {
			line.Noisy(many, 0, 1), line.Tubes(many, 1, 1), line.Pixels(many, 1), line.Pixels(1, 1e9), roll,
			shapes.Blob(many, 1, 1), shapes.Blob(0, many, 1), cloud.WithBackground(many, 1), cloud.Lifted(many, 0, 1),
		},
	} {
		for i, c := range clouds {
			if c = c.WithBackground(1, 1).Lifted(3, 0, 1); !errors.Is(c.Err, want) || len(c.Points) > 0 {
				t.Errorf("case %d: got %d points and %v, want %v", i, len(c.Points), c.Err, want)
			}
		}
	}
}

func TestBrokenFiguresAreRefused(t *testing.T) {
	line := shapes.Line()
	for i, f := range []shapes.Figure{
		{Edges: line.Edges},
		{Vertices: line.Vertices, Edges: [][2]int32{{0, -1}}},
		{Vertices: [][]float64{{1}, {1, 2}}, Edges: line.Edges},
		{Vertices: [][]float64{{}, {}}, Edges: line.Edges},
		{Vertices: [][]float64{{0}, {math.NaN()}}, Edges: line.Edges},
		{Vertices: line.Vertices, Edges: line.Edges, Thickness: []float64{0}},
	} {
		if f.Noisy(5, 1, 1).Err == nil || f.Tubes(5, 1, 1).Err == nil || f.Pixels(5, 1).Err == nil || shapes.Beside(line, f).Validate() == nil {
			t.Errorf("figure %d was accepted", i)
		}
		if f.Components()+f.Loops()+f.Tips() != 0 || f.Length() != 0 || len(f.Distances(line.Vertices)) != 2 {
			t.Errorf("figure %d does not measure as an empty one", i)
		}
	}
}

func TestEdgeSeenEndOnIsADot(t *testing.T) {
	upright := shapes.Figure{Vertices: [][]float64{{0, 0, 0}, {0, 0, 1}}, Edges: [][2]int32{{0, 1}}}
	if got := upright.Pixels(10, 1).Points; len(got) != 5 {
		t.Errorf("got the pixels %v", got)
	}
}

func BenchmarkRandom(b *testing.B) {
	for _, dim := range []int{2, math.MaxInt} {
		b.Run(fmt.Sprint(dim), func(b *testing.B) {
			for b.Loop() {
				shapes.Random(dim, math.MaxInt, math.MaxInt, 1)
			}
		})
	}
}
