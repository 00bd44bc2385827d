package persistence_test

import (
	"cmp"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/internal/oracle"
	"github.com/skeleton/skeleton/persistence"
	"github.com/skeleton/skeleton/reeb"
)

// A pair is a feature without its vertices.
type pair struct {
	kind      persistence.Kind
	low, high float64
}

func sortPairs(pairs []pair) []pair {
	slices.SortFunc(pairs, func(a, b pair) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.low, b.low), cmp.Compare(a.high, b.high))
	})
	return pairs
}

func pairsOf(t *testing.T, g *reeb.Graph) []pair {
	t.Helper()
	features, err := persistence.Diagram(t.Context(), g)
	if err != nil {
		t.Fatal(err)
	}
	var pairs []pair
	for _, f := range features {
		if f.Low != g.Height[f.LowVertex] || f.High != g.Height[f.HighVertex] {
			t.Fatalf("%+v is not at the heights of its vertices", f)
		}
		pairs = append(pairs, pair{f.Kind, f.Low, f.High})
	}
	return sortPairs(pairs)
}

func TestDiagramEqualsMatrixReduction(t *testing.T) {
	for seed := range uint64(1000) {
		c, height := oracle.RandomComplex(rand.New(rand.NewPCG(seed, 2)), 24)
		got := pairsOf(t, oracle.Must(reeb.New(t.Context(), c, height)))
		if want := reducedPairs(c, height); !slices.Equal(got, want) {
			t.Fatalf("seed %d: diagram = %v, want %v", seed, got, want)
		}
	}
}

func TestKindText(t *testing.T) {
	for kind := range persistence.Loop + 1 {
		var back persistence.Kind
		if err := back.UnmarshalText(oracle.Must(kind.MarshalText())); err != nil || back != kind {
			t.Errorf("%v came back as %v (%v)", kind, back, err)
		}
	}
	if err := new(persistence.Kind).UnmarshalText([]byte("twig")); err == nil {
		t.Error("an unknown name was accepted")
	}
}

// reducedPairs finds extended persistence by its definition, with no Reeb graph:
// it reduces the boundary matrix of c, filtered upwards and then coned off downwards.
func reducedPairs(c *complex.Complex, height []float64) []pair {
	type cell struct {
		vertices [3]int32
		size     int // 0 is the apex of the cone
		coned    bool
	}
	bases := []cell{}
	for u := range int32(len(height)) {
		bases = append(bases, cell{vertices: [3]int32{u}, size: 1})
		for _, v := range c.Graph().Neighbors(int(u)) {
			if u < v {
				bases = append(bases, cell{vertices: [3]int32{u, v}, size: 2})
			}
		}
	}
	for t := range c.Triangles() {
		bases = append(bases, cell{vertices: t, size: 3})
	}
	level := func(c cell) float64 {
		var levels []float64
		for _, v := range c.vertices[:c.size] {
			levels = append(levels, height[v])
		}
		if c.coned {
			return slices.Min(levels)
		}
		return slices.Max(levels)
	}
	slices.SortStableFunc(bases, func(a, b cell) int { return cmp.Compare(level(a), level(b))*4 + a.size - b.size })
	var cones []cell
	for _, base := range bases {
		if base.coned = true; base.size < 3 {
			cones = append(cones, base)
		}
	}
	slices.SortStableFunc(cones, func(a, b cell) int { return cmp.Compare(level(b), level(a))*4 + a.size - b.size })
	cells := slices.Concat([]cell{{coned: true}}, bases, cones)

	var pairs []pair
	number, reduced := map[cell]int{}, map[int]*big.Int{}
	for i, death := range cells {
		number[death] = i
		column := new(big.Int)
		if death.coned && death.size > 0 {
			column.SetBit(column, number[cell{death.vertices, death.size, false}], 1)
		}
		for omit := range death.size {
			face := cell{size: death.size - 1, coned: death.coned}
			copy(face.vertices[:], slices.Concat(death.vertices[:omit], death.vertices[omit+1:death.size]))
			if face.size > 0 || face.coned {
				column.SetBit(column, number[face], 1)
			}
		}
		for reduced[column.BitLen()] != nil {
			column.Xor(column, reduced[column.BitLen()])
		}
		if column.BitLen() == 0 {
			continue
		}
		reduced[column.BitLen()] = column
		birth := cells[column.BitLen()-1]
		switch from, to := level(birth), level(death); {
		case birth.size == 1 && !birth.coned && death.coned:
			pairs = append(pairs, pair{persistence.Component, from, to})
		case birth.size == 1 && !birth.coned && from < to:
			pairs = append(pairs, pair{persistence.DownBranch, from, to})
		case birth.size == 1 && birth.coned && to < from:
			pairs = append(pairs, pair{persistence.UpBranch, to, from})
		case birth.size == 2 && !birth.coned && death.coned && to < from:
			pairs = append(pairs, pair{persistence.Loop, to, from})
		}
	}
	return sortPairs(pairs)
}
