package skeleton

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
)

// scribble overwrites every number that v reaches through exported fields.
func scribble(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() {
				scribble(v.Field(i))
			}
		}
	case reflect.Slice:
		for i := range v.Len() {
			scribble(v.Index(i))
		}
	case reflect.Float64:
		v.SetFloat(-7)
	case reflect.Int:
		v.SetInt(-7)
	}
}

func TestEditsAreValidCopies(t *testing.T) {
	ok := succeed(t)
	forTangles(t, 600, func(g *Graph) {
		components, loops := g.Betti()
		for name, edit := range map[string]struct {
			out   *Graph
			loops int
		}{
			"tree":   {ok(g.Tree(t.Context())), 0},
			"keep 0": {ok(g.KeepLoops(t.Context(), 0)), 0},
			"keep 2": {ok(g.KeepLoops(t.Context(), 2)), min(loops, 2)},
			"prune":  {ok(g.Prune(math.Inf(1))), loops},
			"drop":   {ok(g.DropComponents(func(Component) bool { return false })), loops},
			"insert": {ok(g.InsertRows(nil)), loops},
		} {
			if c, l := edit.out.Betti(); c != components || l != edit.loops {
				t.Errorf("%s: %d components and %d loops, want %d and %d", name, c, l, components, edit.loops)
			}
			if !slices.EqualFunc(g.Phi, edit.out.Phi, func(a, b Place) bool { return (a.Arc < 0) == (b.Arc < 0) }) {
				t.Errorf("%s: a row lost its place", name)
			}
			scribble(reflect.ValueOf(edit.out).Elem())
		}
	})
}

func TestTreeLeavesRowsWhereTheyWere(t *testing.T) {
	forTangles(t, 600, func(g *Graph) {
		tree := succeed(t)(g.Tree(t.Context()))
		if _, loops := g.Betti(); len(tree.Cuts) != loops {
			t.Errorf("%d cuts for %d loops", len(tree.Cuts), loops)
		}
		if !g.Params.Coordinates {
			return
		}
		for row := 1; row < len(g.Phi)-1; row++ { // row 0 is an outlier
			p, q := g.Phi[row], tree.Phi[row]
			r := g.ruler(p.Arc)
			allowed := 2*max(r.radius(0), r.radius(1)) + 1e-6
			if moved := r.metric.Distance(r.position(p.T), tree.ruler(q.Arc).position(q.T)); moved > allowed {
				t.Errorf("row %d moved by %v", row, moved)
			}
		}
	})
}

// theta has three arcs from (0, 0) to (10, 0), of lengths 10, 14 and 16.
func theta() *Graph {
	g := drawn(metric.Euclidean, [][]float64{{0, 0}, {10, 0}}, [2]int{0, 1})
	g.draw(0, 1, []float64{0, 2}, []float64{10, 2})
	g.draw(1, 0, []float64{10, -3}, []float64{0, -3})
	return g
}

func TestTreeOpensTheWeakestPlaces(t *testing.T) {
	g := theta()
	g.fill(0, 200, 0, 1)
	g.fill(1, 900, 0, 0.45) // the densest arc, but for a hole that an outlier sits in
	g.fill(1, 900, 0.55, 1)
	g.fill(2, 500, 0, 1)
	g.Outliers, g.Phi = []int{len(g.Phi)}, append(g.Phi, Place{1, 0.52})
	tree := succeed(t)(g.Tree(t.Context()))
	if c := tree.Cuts; !about(c[0].Position[1], 0) || !about(c[1].Position[0], 5) || c[1].Position[1] != 2 || c[1].LoopLength != 24 {
		t.Errorf("cuts are %v", c)
	}
	g.Arcs[2].Repaired = true
	if c := succeed(t)(g.Tree(t.Context())).Cuts; c[0].Position[1] != 2 || c[1].LoopLength != 26 {
		t.Errorf("with a repaired arc, cuts are %v", c)
	}
}

func TestTreeFindsAThinStretchAmongRandomRows(t *testing.T) {
	for seed := range uint64(20) {
		rng, g := rand.New(rand.NewPCG(seed, 2)), drawn(metric.Euclidean, [][]float64{{0, 0}})
		g.draw(0, 0, []float64{10, 0}, []float64{10, 10}, []float64{0, 10}).Radius = slices.Repeat([]float64{0.3}, 5)
		for range 4000 {
			if at := rng.Float64(); at < 0.35 || at > 0.4 || rng.IntN(3) == 0 {
				g.Phi = append(g.Phi, Place{0, at})
			}
		}
		tree := succeed(t)(g.Tree(t.Context()))
		if at := tree.Cuts[0].Position; len(tree.Arcs) != 1 || at[0] != 10 || math.Abs(at[1]-5) > 1.1 {
			t.Errorf("seed %d: %d arcs, cut at %v", seed, len(tree.Arcs), at)
		}
	}
}

func TestLongMethodsStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := theta().Tree(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("Tree gave %v", err)
	}
	if _, err := theta().Projector(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("Projector gave %v", err)
	}
}

func TestKeepLoopsKeepsTheMostSignificant(t *testing.T) {
	g := theta()
	g.Arcs[0].Significance, g.Arcs[1].Significance, g.Arcs[2].Significance = 2, 9, 1
	g.Phi = []Place{{2, 0.25}}
	kept := succeed(t)(g.KeepLoops(t.Context(), 1))
	if at, _ := kept.Position(kept.Phi[0]); len(kept.Arcs) != 1 || kept.Arcs[0].Length != 24 || !about(at[0], 7.5) || at[1] != 0 {
		t.Errorf("arcs are %v, and the row is at %v", kept.Arcs, at)
	}
}

func TestKeepLoopsFindsTheRealOnesAmongNoise(t *testing.T) {
	points := shapes.Theta().Noisy(5000, 0.06, 1).Points
	for _, opts := range [][]Option{{WithPlain()}, {WithSimplify(0.06)}} {
		noisy := succeed(t)(Extract(points, opts...))
		loops, _ := succeed(t)(noisy.KeepLoops(t.Context(), 2)).Loops(t.Context())
		if _, all := noisy.Betti(); all <= 2 || len(loops) != 2 || loops[0].Length < 4 {
			t.Errorf("of %d loops, kept %v", all, loops)
		}
	}
}

func TestPruneKeepsTheLongerTwig(t *testing.T) {
	g := drawn(metric.Euclidean, [][]float64{{0, 0}, {10, 0}, {10, 1}, {12, 0}}, [2]int{0, 1}, [2]int{1, 2}, [2]int{3, 1})
	g.Phi = []Place{{1, 0.5}, {2, 0.25}}
	pruned := succeed(t)(g.Prune(3))
	if len(pruned.Arcs) != 1 || pruned.Arcs[0].Length != 12 || !about(pruned.Phi[0].T, 10.0/12) || !about(pruned.Phi[1].T, 11.5/12) {
		t.Errorf("arcs are %v, and rows at %v", pruned.Arcs, pruned.Phi)
	}
}

func TestPruneLeavesNoShortBranch(t *testing.T) {
	pruned := succeed(t)(mesh(30, 0.5, false).Prune(4))
	degrees := pruned.Degrees()
	for i, arc := range pruned.Arcs {
		if (degrees[arc.From] == 1) != (degrees[arc.To] == 1) && arc.Length < 4 {
			t.Errorf("arc %d is a branch of length %v", i, arc.Length)
		}
	}
}

func TestDropComponents(t *testing.T) {
	g := drawn(metric.Euclidean, [][]float64{{0}, {1}, {3}, {5}, {9}}, [2]int{0, 1}, [2]int{3, 4})
	g.Phi = []Place{{0, 0.5}, {1, 0.25}}
	kept := succeed(t)(g.DropComponents(func(c Component) bool { return c.Length < 2 }))
	if len(kept.Nodes) != 2 || !slices.Equal(kept.Phi, []Place{nowhere, {0, 0.25}}) {
		t.Errorf("nodes are %v, and rows at %v", kept.Nodes, kept.Phi)
	}
	if _, err := g.DropComponents(func(Component) bool { return true }); !errors.Is(err, metric.ErrOption) {
		t.Errorf("dropping everything gave %v", err)
	}
}

func TestInsertRows(t *testing.T) {
	g := theta()
	g.Phi, g.Outliers, g.Params.Bases, g.Diagram = []Place{{0, 0}, {1, 0}, {2, 0}}, []int{1}, []int{2}, make([]Feature, 1)
	g.Diagram[0].HighVertex = 2
	out := succeed(t)(g.InsertRows([]int{0, 2, 3, 6}))
	if !slices.Equal(out.Phi, []Place{nowhere, {0, 0}, nowhere, nowhere, {1, 0}, {2, 0}, nowhere}) ||
		out.Outliers[0] != 4 || out.Params.Bases[0] != 5 || out.Diagram[0].LowVertex != 1 || out.Diagram[0].HighVertex != 5 {
		t.Errorf("got %+v", out)
	}
	for _, skipped := range [][]int{{-1}, {4}, {1, 1}, {2, 1}} {
		if _, err := g.InsertRows(skipped); !errors.Is(err, metric.ErrRange) {
			t.Errorf("skipping %v gave %v", skipped, err)
		}
	}
}

func BenchmarkEdits(b *testing.B) {
	const spokes = 50_000
	wheel, bundle := drawn(metric.Euclidean, [][]float64{{0, 0}}), drawn(metric.Euclidean, [][]float64{{0, 0}, {1, 0}})
	for i := range spokes {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / spokes)
		wheel.Nodes = append(wheel.Nodes, Node{Position: []float64{cos, sin}})
		bundle.draw(0, 1, []float64{cos, sin})
		bundle.fill(i, 2, 0.2, 0.8)
	}
	for i := range spokes {
		wheel.draw(0, 1+i)
		wheel.draw(1+i, 1+(i+1)%spokes)
		wheel.fill(2*i, 2, 0.2, 0.8)
	}
	wheel.Params.Coordinates = false
	for i := range wheel.Arcs {
		wheel.Arcs[i].Length = 1
	}
	for shape, g := range map[string]*Graph{"mesh": mesh(200, 0.2, false), "wheel": wheel, "bundle": bundle} {
		for name, edit := range map[string]func() (*Graph, error){
			"Tree":      func() (*Graph, error) { return g.Tree(b.Context()) },
			"Prune":     func() (*Graph, error) { return g.Prune(3) },
			"KeepLoops": func() (*Graph, error) { return g.KeepLoops(b.Context(), 100) },
		} {
			b.Run(shape+"/"+name, func(b *testing.B) {
				for b.Loop() {
					succeed(b)(edit())
				}
			})
		}
	}
}
