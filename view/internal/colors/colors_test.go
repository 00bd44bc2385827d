package colors

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/skeleton/skeleton"
)

func TestLab(t *testing.T) {
	for want, c := range map[uint32][3]float64{
		0xffffff: {100, 0, 0}, 0: {0, 0, 0}, 0xff0000: {53.2408, 80.0925, 67.2032}, 0x808080: {53.585, 0, 0},
	} {
		if got := lab(c[0], c[1], c[2]); got != rgb(want) {
			t.Errorf("lab%v = %v, want %06x", c, got, want)
		}
	}
}

func TestFaults(t *testing.T) {
	purple := func(c color.RGBA) bool { return c.R > c.G && c.B > c.G }
	green := func(c color.RGBA) bool { return c.G > c.R && c.G > c.B }
	if Faults(0, 0) != rgb(0xffffff) || Faults(2, 2) != rgb(0) || !purple(Faults(1, 0)) || !green(Faults(0, 1)) {
		t.Errorf("the corners are %v, %v, %v and %v", Faults(0, 0), Faults(2, 2), Faults(1, 0), Faults(0, 1))
	}
}

func TestClassesPutNumbersInOrder(t *testing.T) {
	names, classes := Classes([]string{"10", "b", "", "9", "NaN", "b", "b10c", "b2c", "-1.5"})
	if !slices.Equal(names, []string{"-1.5", "9", "10", "NaN", "b", "b2c", "b10c"}) || !slices.Equal(classes, []int32{2, 4, -1, 1, 3, 4, 6, 5, 0}) {
		t.Errorf("got %q and %v", names, classes)
	}
}

func TestManyNumbersAreMeasurements(t *testing.T) {
	labels := func(n int, step float64, extra string) []string {
		numbers := make([]float64, n)
		for i := range numbers {
			numbers[i] = step * float64(i)
		}
		return append(Names(numbers), extra)
	}
	for _, classes := range [][]string{labels(40, 1, "NaN"), labels(10, 0.5, ""), labels(500, 0.5, "word")} {
		if got := Measurements(Classes(classes)); got != nil {
			t.Errorf("%d classes are taken as measurements", len(classes))
		}
	}
	if got := Measurements(Classes(labels(40, 0.5, ""))); len(got) != 41 || got[21] != 10.5 || !math.IsNaN(got[40]) {
		t.Errorf("got %v", got)
	}
}

func TestRangeSkipsWhatIsNotFinite(t *testing.T) {
	r := RangeOf([]float64{math.NaN(), -math.MaxFloat64, math.Inf(1), math.MaxFloat64})
	if r.Fraction(0) != 0.5 || Ramp(r.Fraction(math.Inf(1))) != Missing {
		t.Errorf("got %v", r)
	}
}

func TestArcsThatMeetDiffer(t *testing.T) {
	g := &skeleton.Graph{Nodes: make([]skeleton.Node, 50)}
	for i := range 49 { // a path, whose arcs are listed so that those 7 apart meet
		from := i%7*7 + i/7
		g.Arcs = append(g.Arcs, skeleton.Arc{From: from, To: from + 1})
	}
	categories := OfArcs(g)
	for i, a := range g.Arcs {
		for j, b := range g.Arcs {
			if a.To == b.From && categories[i] == categories[j] {
				t.Errorf("arcs %d and %d meet, and both have colour %d", i, j, categories[i])
			}
		}
	}
}
