package colors

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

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
	type class struct {
		sortKey
		name string
		seen int32 // how many other labels came first
	}
	var all []class
	seen := map[string]int32{"": -1}
	classes = make([]int32, len(labels))
	for row, label := range labels {
		i, ok := seen[label]
		if !ok {
			i = int32(len(all))
			seen[label], all = i, append(all, class{keyOf(label), label, i})
		}
		classes[row] = i
	}
	slices.SortFunc(all, func(a, b class) int {
		if order := cmp.Or(strings.Compare(a.prefix, b.prefix), cmp.Compare(a.number, b.number)); order != 0 {
			return order
		}
		return strings.Compare(a.name, b.name)
	})
	rank := make([]int32, len(all))
	for i, c := range all {
		names, rank[c.seen] = append(names, c.name), int32(i)
	}
	for row, i := range classes {
		if i >= 0 {
			classes[row] = rank[i]
		}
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
