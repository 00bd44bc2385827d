package skeleton

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/metric"
)

// drawn returns a skeleton with a straight arc for each pair of nodes.
func drawn(m metric.Metric, nodes [][]float64, pairs ...[2]int) *Graph {
	g := &Graph{Params: Params{Metric: m, Coordinates: true}}
	for _, p := range nodes {
		g.Nodes = append(g.Nodes, Node{Position: p})
	}
	for _, pair := range pairs {
		g.draw(pair[0], pair[1])
	}
	return g
}

func (g *Graph) draw(from, to int, via ...[]float64) *Arc {
	path := slices.Concat([][]float64{g.Nodes[from].Position}, via, [][]float64{g.Nodes[to].Position})
	g.Arcs = append(g.Arcs, Arc{From: from, To: to, Path: path, Length: pathLength(g.pathMetric(), path)})
	return &g.Arcs[len(g.Arcs)-1]
}

// fill spreads n rows evenly from T = lo to hi along an arc.
func (g *Graph) fill(arc, n int, lo, hi float64) {
	for i := range n {
		g.Phi = append(g.Phi, Place{arc, lo + (hi-lo)*float64(i)/float64(n-1)})
	}
}

// spliced joins up the nodes of degree 2.
func (g *Graph) spliced() *Graph {
	return (&draft{g, make([]bool, len(g.Arcs)), make([]bool, len(g.Nodes))}).finish()
}

// tangle returns a small random skeleton under any metric, often with self-loops,
// parallel, empty and zero-length arcs, ties and several components.
func tangle(seed uint64) *Graph {
	rng := rand.New(rand.NewPCG(seed, 1))
	m, onGrid := metric.Metric(rng.IntN(4)), rng.IntN(2) == 0
	position := func() []float64 {
		p := []float64{4 * rng.Float64(), 4 * rng.Float64(), 1}
		if onGrid {
			p[0], p[1] = math.Floor(p[0]), math.Floor(p[1])
		}
		if m == metric.GreatCircle {
			return []float64{math.Remainder(160+10*p[0], 360), 20 * p[1]} // across the date line
		}
		return p
	}
	g := drawn(m, nil)
	g.Params.Coordinates = rng.IntN(5) > 0
	embed, hasRadius := func([]float64) []float64 { return nil }, rng.IntN(3) > 0
	if rng.IntN(2) == 0 {
		embed = func(p []float64) []float64 { return []float64{p[1]} }
	}
	for range 1 + rng.IntN(8) {
		p := position()
		g.Nodes = append(g.Nodes, Node{p, embed(p)})
	}
	for i := range rng.IntN(13) {
		via := make([][]float64, rng.IntN(3))
		for j := range via {
			via[j] = position()
		}
		arc := g.draw(rng.IntN(len(g.Nodes)), rng.IntN(len(g.Nodes)), via...)
		arc.Significance, arc.Repaired = 5*rng.Float64(), rng.IntN(8) == 0
		if !g.Params.Coordinates {
			arc.Length = float64(rng.IntN(4))
		}
		for _, p := range arc.Path {
			if e := embed(p); e != nil {
				arc.Embedded = append(arc.Embedded, e)
			}
			if hasRadius {
				arc.Radius = append(arc.Radius, 0.1*arc.Length*rng.Float64())
			}
		}
		for range rng.IntN(3) * rng.IntN(20) {
			g.Phi = append(g.Phi, Place{i, min(max(1.2*rng.Float64()-0.1, 0), 1)})
		}
	}
	g.Phi = append(g.Phi, nowhere)
	g.Outliers, g.Params.Bases, g.Diagram = []int{0}, []int{0}, []Feature{{}}
	return g.spliced()
}

// forTangles runs check on many tangles, and fails if it changes one.
func forTangles(t *testing.T, n uint64, check func(g *Graph)) {
	t.Helper()
	for seed := range n {
		g := tangle(seed)
		if check(g); !reflect.DeepEqual(g, tangle(seed)) {
			t.Error("the graph was changed")
		}
		if t.Failed() {
			t.Fatalf("with seed %d", seed)
		}
	}
}

// succeed returns a function that unwraps an edit, which must be valid.
func succeed(t testing.TB) func(*Graph, error) *Graph {
	return func(g *Graph, err error) *Graph {
		t.Helper()
		if err == nil {
			err = g.Validate()
		}
		if err != nil {
			t.Fatal(err)
		}
		return g
	}
}

func about(a, b float64) bool {
	return a == b || math.Abs(a-b) <= 1e-9*(1+min(math.Abs(a), math.Abs(b)))
}

// mesh returns a side by side grid of jittered nodes, with a share of its arcs
// missing. Wrapped, it is a torus, which has two long loops.
func mesh(side int, missing float64, wrapped bool) *Graph {
	rng, g := rand.New(rand.NewPCG(1, 1)), drawn(metric.Euclidean, nil)
	for i := range side * side {
		g.Nodes = append(g.Nodes, Node{Position: []float64{float64(i%side) + rng.Float64()/4, float64(i/side) + rng.Float64()/4}})
	}
	for i := range side * side {
		x, y := i%side, i/side
		if (wrapped || x+1 < side) && rng.Float64() >= missing {
			g.draw(i, y*side+(x+1)%side)
		}
		if (wrapped || y+1 < side) && rng.Float64() >= missing {
			g.draw(i, (i+side)%(side*side))
		}
	}
	for arc := range g.Arcs {
		g.fill(arc, 2+rng.IntN(20), 0.02, 0.98)
	}
	return g.spliced()
}
