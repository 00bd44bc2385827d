package neighbors

import (
	"cmp"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/metric"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A shape gives coordinate a of row i.
type shape func(random *rand.Rand, i, a int) float64

func gaussian(random *rand.Rand, _, _ int) float64 { return random.NormFloat64() }

// curve is a noisy closed curve that bends through every axis.
func curve(random *rand.Rand, i, a int) float64 {
	t := 2 * math.Pi * float64(uint32(i)*2654435761) / (1 << 32)
	return math.Sin(float64(1+a%3)*t+float64(a)) + 0.02*random.NormFloat64()
}

var shapes = map[string]shape{
	"gaussian":  gaussian,
	"curve":     curve,
	"lattice":   func(r *rand.Rand, _, _ int) float64 { return float64(1 + r.IntN(7)) },
	"decimals":  func(r *rand.Rand, _, _ int) float64 { return 0.1 * float64(1+r.IntN(30)) },
	"identical": func(*rand.Rand, int, int) float64 { return 2.5 },
	"masses":    func(r *rand.Rand, i, _ int) float64 { return float64(1+i%3) + float64(oneIf(i%7 == 0))*r.Float64() },
	"constant":  func(r *rand.Rand, _, a int) float64 { return 1 + float64(a%2)*r.Float64() },
	"sorted":    func(_ *rand.Rand, i, a int) float64 { return float64(1+i) / float64(1+a) },
	"far":       func(r *rand.Rand, _, _ int) float64 { return 1e12 + r.Float64() },
	"islands":   func(r *rand.Rand, i, _ int) float64 { return 1e7*float64(i%3) + r.Float64() },
	"outlier":   func(r *rand.Rand, i, _ int) float64 { return r.Float64() + 1e45*float64(oneIf(i == 5)) },
	"scales":    func(r *rand.Rand, i, _ int) float64 { return math.Pow(10, float64(i%100-50)) * (1 + r.Float64()) },
	"tiny":      func(r *rand.Rand, _, _ int) float64 { return 1e-55 * r.NormFloat64() },
}

func draw(s shape, seed uint64, n, dim int) *metric.Points {
	random, data := rand.New(rand.NewPCG(seed, 1)), make([]float64, n*dim)
	for i := range data {
		data[i] = s(random, i/dim, i%dim)
	}
	return must(metric.NewFlat(data, dim))
}

// forClouds runs test on every shape, in random sizes, dimensions and metrics.
func forClouds(t *testing.T, trials int, test func(t *testing.T, random *rand.Rand, s shape, p *metric.Points)) {
	for name, s := range shapes {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(name[0]), uint64(len(name))))
			for range trials {
				n, dim := 1+random.IntN(1<<(1+random.IntN(8))), []int{1, 2, 2, 3, 3, 5, 13, 70}[random.IntN(8)]
				p := draw(s, random.Uint64(), n, dim)
				if other, err := p.WithMetric(metric.Metric(random.IntN(4))); err == nil {
					p = other
				}
				if test(t, random, s, p); t.Failed() {
					t.Fatalf("with %d %v points in %d dimensions", n, p.Metric(), dim)
				}
			}
		})
	}
}

// ranking sorts all n rows but skip by distance.
func ranking(n, skip int, distance func(j int) float64) []Neighbor {
	var all []Neighbor
	for j := range n {
		if j != skip {
			all = append(all, Neighbor{j, distance(j)})
		}
	}
	slices.SortStableFunc(all, func(a, b Neighbor) int { return cmp.Compare(a.Distance, b.Distance) })
	return all
}

func rankingOf(space metric.Space, i int) []Neighbor {
	return ranking(space.Len(), i, func(j int) float64 { return space.Distance(i, j) })
}

func listOf(l *Lists, i int) []Neighbor {
	var list []Neighbor
	rows, distances := l.Row(i)
	for e, row := range rows {
		list = append(list, Neighbor{int(row), distances[e]})
	}
	return list
}

// checkLists compares every step-th list with a full ranking.
func checkLists(t *testing.T, space metric.Space, l *Lists, k, step int) {
	t.Helper()
	if k = min(k, space.Len()-1); l.K != k || l.Len() != space.Len() {
		t.Fatalf("got %d lists of %d, want %d of %d", l.Len(), l.K, space.Len(), k)
	}
	for i := 0; i < space.Len(); i += step {
		if got, want := listOf(l, i), rankingOf(space, i)[:k]; !slices.Equal(got, want) {
			t.Errorf("row %d lists %v, want %v", i, got, want)
			return
		}
	}
}

// checkGraph compares g with the graph that has the given edges.
func checkGraph(t *testing.T, g *Graph, n int, edges []Edge) {
	t.Helper()
	if err := g.Validate(); err != nil || g.Len() != n {
		t.Fatalf("got %d rows, want %d; error %v", g.Len(), n, err)
	}
	want := map[[2]int]float64{}
	for _, e := range edges {
		pair := [2]int{min(e.From, e.To), max(e.From, e.To)}
		if old, ok := want[pair]; e.From != e.To && (!ok || e.Length < old) {
			want[pair] = e.Length
		}
	}
	if g.NumEdges() != len(want) || g.Offset(n) != 2*len(want) {
		t.Errorf("got %d edges, want %d", g.NumEdges(), len(want))
	}
	for pair, length := range want {
		if e := slices.Index(g.Neighbors(pair[0]), int32(pair[1])); e < 0 || g.Lengths(pair[0])[e] != length {
			t.Errorf("no edge %v of length %v", pair, length)
			return
		}
	}
}

func asFunc(space metric.Space) metric.Space {
	return must(metric.NewFunc(space.Len(), space.Distance))
}

// randomMatrix has many ties, and breaks the triangle inequality.
func randomMatrix(random *rand.Rand, n int) *metric.Matrix {
	upper := make([]float64, n*(n-1)/2)
	for i := range upper {
		upper[i] = float64(random.IntN(50))
	}
	return must(metric.NewCondensed(upper))
}

func checkSame[T any](t *testing.T, way string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the result by %s differs", way)
	}
}
