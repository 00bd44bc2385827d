package colors

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/skeleton/skeleton"
)

// ArcCategories is how many colours arcs have.
const ArcCategories = 7

// Arc returns the colour of the points on an arc of a category, grey if it is
// negative. It is light enough for ink to show on it.
func Arc(category int) color.RGBA {
	return Mix(Category(category), rgb(0xffffff), 0.2)
}

// OfArcs returns a category for each arc of a valid graph. Arcs that meet get
// different ones, as far as there are enough.
func OfArcs(g *skeleton.Graph) []uint8 {
	categories := make([]uint8, len(g.Arcs))
	taken := make([]uint8, len(g.Nodes)) // a bit for each category at a node
	for i, arc := range g.Arcs {
		c := i % ArcCategories
		for range ArcCategories {
			if (taken[arc.From]|taken[arc.To])>>c&1 == 0 {
				break
			}
			c = (c + 1) % ArcCategories
		}
		categories[i] = uint8(c)
		taken[arc.From] |= 1 << c
		taken[arc.To] |= 1 << c
	}
	return categories
}

// Names returns labels as text.
func Names[L any](labels []L) []string {
	names := make([]string, len(labels))
	if texts, ok := any(labels).([]string); ok {
		copy(names, texts)
		return names
	}
	for row, label := range labels {
		names[row] = fmt.Sprint(label)
	}
	return names
}

// Classes returns the different labels, "day 2" before "day 10", and the
// index among them of each row's label. An empty label has index -1.
func Classes(labels []string) (names []string, classes []int32) {
	index := map[string]int32{}
	for _, label := range labels {
		index[label] = -1
	}
	keys := make(map[string]sortKey, len(index))
	for name := range index {
		keys[name] = keyOf(name)
	}
	delete(keys, "")
	names = slices.SortedFunc(maps.Keys(keys), func(a, b string) int {
		x, y := keys[a], keys[b]
		return cmp.Or(cmp.Compare(x.prefix, y.prefix), cmp.Compare(x.number, y.number), cmp.Compare(a, b))
	})
	for i, name := range names {
		index[name] = int32(i)
	}
	classes = make([]int32, len(labels))
	for row, label := range labels {
		classes[row] = index[label]
	}
	return names, classes
}

// maxNumberedClasses is the most whole numbers that are taken to name classes.
const maxNumberedClasses = 100

// Measurements returns the value of each row, with NaN for class -1, if the
// results of [Classes] are numbers and too many to be names. Otherwise it is nil.
func Measurements(names []string, classes []int32) []float64 {
	numbers, most := make([]float64, 1, len(names)+1), maxNumberedClasses
	numbers[0] = math.NaN()
	for _, name := range names {
		x, err := strconv.ParseFloat(name, 64)
		if err != nil {
			return nil
		}
		if numbers = append(numbers, x); math.Abs(x-math.Trunc(x)) > 0 {
			most = Categories
		}
	}
	if len(names) <= most {
		return nil
	}
	values := make([]float64, len(classes))
	for row, class := range classes {
		values[row] = numbers[class+1]
	}
	return values
}

// A sortKey is the text before a label's first number, and that number.
type sortKey struct {
	prefix string
	number float64
}

func keyOf(label string) sortKey {
	if x, err := strconv.ParseFloat(label, 64); err == nil && !math.IsNaN(x) {
		return sortKey{number: x}
	}
	start := strings.IndexAny(label, "0123456789")
	if start < 0 {
		return sortKey{prefix: label}
	}
	digits := strings.TrimSuffix(label[start:], strings.TrimLeft(label[start:], "0123456789"))
	x, _ := strconv.ParseFloat(digits, 64) // too many digits give +Inf, which sorts well
	return sortKey{label[:start], x}
}

// A Range is the span of values that a ramp covers.
type Range struct{ Low, High float64 }

// RangeOf returns the span of the finite values, which is 0 to 0 if there are none.
func RangeOf(values []float64) Range {
	r := Range{math.Inf(1), math.Inf(-1)}
	for _, v := range values {
		if !math.IsNaN(v) && !math.IsInf(v, 0) {
			r = Range{min(r.Low, v), max(r.High, v)}
		}
	}
	if r.Low > r.High {
		return Range{}
	}
	return r
}

// Fraction returns how far v is from Low to High, or NaN if v is not finite.
func (r Range) Fraction(v float64) float64 {
	switch {
	case math.IsNaN(v) || math.IsInf(v, 0):
		return math.NaN()
	case r.Low/2 == r.High/2:
		return 0.5
	}
	return (v/2 - r.Low/2) / (r.High/2 - r.Low/2) // halves cannot overflow
}
