package skeleton

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/internal/gf2"
)

// leastBasisLength tries every set of arcs, and greedily keeps the independent cycles.
func leastBasisLength(g *Graph) (total float64) {
	type cycle struct {
		arcs   uint
		length float64
	}
	var cycles []cycle
	for set := uint(1); set < 1<<len(g.Arcs); set++ {
		odd, length := 0, 0.0
		for i := range g.Arcs {
			if set>>i&1 == 1 {
				odd, length = odd^1<<g.Arcs[i].From^1<<g.Arcs[i].To, length+g.Arcs[i].Length
			}
		}
		if odd == 0 {
			cycles = append(cycles, cycle{set, length})
		}
	}
	slices.SortFunc(cycles, func(a, b cycle) int { return cmp.Compare(a.length, b.length) })
	var basis bitBasis
	for _, c := range cycles {
		if basis.add(c.arcs) {
			total += c.length
		}
	}
	return total
}

type bitBasis []uint

func (b *bitBasis) add(v uint) bool {
	for _, row := range *b {
		v = min(v, v^row)
	}
	if v != 0 {
		*b = append(*b, v)
	}
	return v != 0
}

func TestLoopsAreALeastBasis(t *testing.T) {
	forTangles(t, 3000, func(g *Graph) {
		loops, err := g.Loops(t.Context())
		if _, want := g.Betti(); err != nil || len(loops) != want {
			t.Fatalf("%d loops, want %d; error %v", len(loops), want, err)
		}
		var basis bitBasis
		total := 0.0
		for _, loop := range loops {
			set := uint(0)
			for i, arc := range loop.Arcs {
				ends, a := [2]int{loop.Nodes[i], loop.Nodes[(i+1)%len(loop.Nodes)]}, g.Arcs[arc]
				if ends != [2]int{a.From, a.To} && ends != [2]int{a.To, a.From} || slices.Index(loop.Nodes, ends[0]) != i {
					t.Errorf("%v is not a simple cycle", loop)
				}
				set |= 1 << arc
			}
			if total += loop.Length; !basis.add(set) {
				t.Errorf("%v is a sum of other loops", loop)
			}
		}
		if want := leastBasisLength(g); !about(total, want) {
			t.Errorf("total length is %v, want %v", total, want)
		}
	})
}

func TestLoopsOfATorus(t *testing.T) {
	const side = 20
	g := mesh(side, 0, true)
	g.Params.Coordinates = false
	for i := range g.Arcs {
		g.Arcs[i].Length = 1
	}
	loops, _ := g.Loops(t.Context())
	if n := side * side; len(loops) != n+1 || loops[n-2].Length != 4 || loops[n-1].Length != side || loops[n].Length != side {
		t.Errorf("%d loops, the longest %v", len(loops), loops[len(loops)-3:])
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := g.Loops(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
}

func BenchmarkLoops(b *testing.B) {
	// Random links make every loop long, which is the hardest case.
	rng, expander := rand.New(rand.NewPCG(1, 1)), mesh(45, 1, false)
	for range 5000 {
		expander.draw(rng.IntN(len(expander.Nodes)), rng.IntN(len(expander.Nodes)))
	}
	for name, g := range map[string]*Graph{"plane": mesh(100, 0.25, false), "torus": mesh(250, 0.1, true), "expander": expander.spliced()} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				loops, _ := g.Loops(b.Context())
				b.ReportMetric(float64(len(loops)), "loops")
			}
		})
	}
}

// hortonLength returns the length of a least basis, from every one of Horton's candidates.
func hortonLength(g *Graph) (total float64) {
	type cycle struct {
		arcs   []int
		length float64
	}
	var cycles []cycle
	w, units := newWalker(g, g.exits(nil)), make([][]int32, len(g.Arcs))
	for root := range g.Nodes {
		w.from(root, 0)
		w.exhaust()
		for i, arc := range g.Arcs {
			if c := (cycle{[]int{i}, w.distance[arc.From] + arc.Length + w.distance[arc.To]}); w.via[arc.From].arc() != i && w.via[arc.To].arc() != i && !math.IsInf(c.length, 1) {
				for _, d := range append(w.trail(arc.From), w.trail(arc.To)...) {
					c.arcs = append(c.arcs, d.arc())
				}
				cycles = append(cycles, c)
			}
		}
	}
	for i := range units {
		units[i] = []int32{int32(i)}
	}
	slices.SortFunc(cycles, func(a, b cycle) int { return cmp.Compare(a.length, b.length) })
	basis := gf2.NewQuotient(len(units), units)
	for _, c := range cycles {
		if basis.Add(c.arcs...) {
			total += c.length
		}
	}
	return total
}

// These are large enough for a walk to spare other roots theirs.
func TestLongLoopsAmongSmallOnes(t *testing.T) {
	for seed := range uint64(2) {
		rng, g := rand.New(rand.NewPCG(seed, 3)), mesh(22, 0.04*float64(seed), true)
		g.Params.Coordinates = false
		for i := range g.Arcs {
			// The seams are long, and a few ways across them short.
			if g.Arcs[i].Length = 1 + rng.Float64(); pathLength(g.pathMetric(), g.Arcs[i].Path) > 10 {
				g.Arcs[i].Length = 60 * rng.Float64()
			}
		}
		loops, err := g.Loops(t.Context())
		total := 0.0
		for _, loop := range loops {
			total += loop.Length
		}
		if want := hortonLength(g); err != nil || !about(total, want) {
			t.Errorf("seed %d: total length is %v, want %v; error %v", seed, total, want, err)
		}
	}
}
