package reeb_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
	"github.com/skeleton/skeleton/reeb"
)

// A curve runs through the plane as t goes from 0 to 1.
type curve func(t float64) (x, y float64)

func line(x0, y0, x1, y1 float64) curve {
	return func(t float64) (x, y float64) { return x0 + t*(x1-x0), y0 + t*(y1-y0) }
}

func arc(radius, from, to float64) curve {
	return func(t float64) (x, y float64) {
		sin, cos := math.Sincos(from + t*(to-from))
		return radius * cos, radius * sin
	}
}

// A section places a point across a tube, in and out of the curve's plane.
type section struct {
	name    string
	perUnit float64 // points for each unit of length
	offset  func(*rand.Rand) (across, up float64)
}

var sections = []section{
	{"thread", 60, func(*rand.Rand) (float64, float64) { return 0, 0 }},
	{"ribbon", 400, func(r *rand.Rand) (float64, float64) { return 0.16 * (r.Float64() - 0.5), 0 }},
	{"fuzzy", 800, func(r *rand.Rand) (float64, float64) { return 0.02 * r.NormFloat64(), 0.02 * r.NormFloat64() }},
	{"solid", 1200, func(r *rand.Rand) (float64, float64) {
		return arc(0.08*math.Sqrt(r.Float64()), 0, 2*math.Pi)(r.Float64())
	}},
	{"hollow", 1200, func(r *rand.Rand) (float64, float64) { return arc(0.08, 0, 2*math.Pi)(r.Float64()) }},
}

func (s section) sample(random *rand.Rand, curves ...curve) *metric.Points {
	const step = 1e-6
	var coordinates []float64
	for _, c := range curves {
		velocity := func(t float64) (dx, dy, speed float64) {
			x0, y0 := c(t)
			x1, y1 := c(t + step)
			return (x1 - x0) / step, (y1 - y0) / step, math.Hypot(x1-x0, y1-y0) / step
		}
		_, _, length := velocity(0)
		for i, n := 0.0, math.Ceil(length*s.perUnit); i < n; i++ {
			t := (i + random.Float64()) / n
			x, y := c(t)
			dx, dy, _ := velocity(t)
			across, up := s.offset(random)
			coordinates = append(coordinates, x-across*dy/length, y+across*dx/length, up)
		}
	}
	return must(metric.NewFlat(coordinates, 3))
}

func repair(t *testing.T, points *metric.Points, g *neighbors.Graph, distance float64, opts ...reeb.Option) (before *reeb.Graph, after *reeb.Repaired) {
	t.Helper()
	height, _, err := reeb.Heights(t.Context(), g, opts...)
	if err != nil {
		t.Fatal(err)
	}
	before = must(reeb.New(t.Context(), complex.Flag(g), height))
	after = must(reeb.Repair(t.Context(), points, complex.Flag(g), before, distance, opts...))
	if err := after.Graph.Validate(); err != nil {
		t.Fatal(err)
	}
	return before, after
}

func TestRepairClosesEachGapOnce(t *testing.T) {
	const turn = 2 * math.Pi
	for _, test := range []struct {
		name              string
		curves            []curve
		distance          float64
		links, components int
	}{
		{"ring with a gap", []curve{arc(0.6, 0, turn-0.5)}, 0.36, 1, 1},
		{"generous distance", []curve{arc(0.6, 0, turn-0.5)}, 10, 1, 1},
		{"gap too wide", []curve{arc(0.6, 0, turn-0.5)}, 0.2, 0, 1},
		{"ring in three", []curve{arc(1, 0, 1.8), arc(1, 2.1, 3.9), arc(1, 4.2, 6)}, 0.4, 3, 1},
		{"two pieces", []curve{line(0, 0, 1, 0), line(1.3, 0, 2.3, 0)}, 0.36, 1, 1},
		{"dashes", []curve{line(0, 0, 0.3, 0), line(0.55, 0, 0.85, 0), line(1.1, 0, 1.4, 0)}, 1, 2, 1},
		{"missing crossing", []curve{line(0.3, 0, 1, 0), line(-0.3, 0, -1, 0), line(0, 0.3, 0, 1), line(0, -0.3, 0, -1)}, 0.7, 3, 1},
		{"side by side", []curve{line(0, 0, 3.4, 0), line(1, 0.35, 2.4, 0.35)}, 0.4, 0, 2},
		{"closed rings", []curve{arc(0.5, 0, turn), arc(0.85, 0, turn)}, 0.4, 0, 2},
		{"one piece", []curve{line(0, 0, 1, 0)}, 10, 0, 1},
	} {
		for _, s := range sections {
			for seed := range uint64(1) {
				points := s.sample(rand.New(rand.NewPCG(seed, 3)), test.curves...)
				before, r := repair(t, points, must(neighbors.KNN(t.Context(), points, 12)), test.distance)
				if components, _ := r.Graph.Betti(); len(r.Links) != test.links || components != test.components {
					t.Errorf("%s, %s, seed %d: %d links and %d components, want %d and %d",
						test.name, s.name, seed, len(r.Links), components, test.links, test.components)
				}
				if len(r.Links) == 0 && r.Graph != before {
					t.Errorf("%s, %s: the graph changed without a link", test.name, s.name)
				}
			}
		}
	}
}

func TestRepairHeights(t *testing.T) {
	points := must(metric.NewFlat([]float64{0, 1, 2, 3, 5, 6, 7, 8}, 1))
	g := must(neighbors.Radius(t.Context(), points, 1))
	for _, test := range []struct {
		name   string
		option reeb.Option
		height []float64
		bases  []int32
	}{
		{"measured again", nil, []float64{8, 7, 6, 5, 3, 2, 1, 0}, []int32{7}},
		{"from the user's base", reeb.WithBase(0), []float64{0, 1, 2, 3, 5, 6, 7, 8}, []int32{0}},
		{"fixed", reeb.WithFixedHeights(), []float64{3, 2, 1, 0, 3, 2, 1, 0}, nil},
	} {
		before, r := repair(t, points, g, 2, test.option)
		if !slices.Equal(r.Links, []neighbors.Edge{{From: 3, To: 4, Length: 2}}) || len(r.Graph.Edges) != 7 || len(before.Edges) != 6 {
			t.Errorf("%s: links %v turned edges %v into %v", test.name, r.Links, before.Edges, r.Graph.Edges)
		}
		if !slices.Equal(r.Graph.Height, test.height) || !slices.Equal(r.Bases, test.bases) {
			t.Errorf("%s: heights %v from %v, want %v from %v", test.name, r.Graph.Height, r.Bases, test.height, test.bases)
		}
	}
}

func TestRepairJoinsDotsIntoARing(t *testing.T) {
	points := sections[0].sample(rand.New(rand.NewPCG(1, 4)), arc(1, 0, 2*math.Pi))
	_, r := repair(t, points, must(neighbors.FromEdges(points.Len(), nil)), 0.2)
	if components, loops := r.Graph.Betti(); components != 1 || loops != 1 {
		t.Errorf("%d components and %d loops, want 1 and 1", components, loops)
	}
}
