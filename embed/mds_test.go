package embed

import (
	"math"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/neighbors"
)

func TestPCAKeepsDistancesOfFlatData(t *testing.T) {
	for _, size := range [][2]int{{300, 5}, {300, 64}, {40, 500}, {500, 400}} {
		x := flat(size[0], 3, size[1])
		r := run(t, PCA{Settings: Settings{Dim: 4}}, x)
		near(t, "worst distance error", worstError(x, r.Points), 0, 1e-7)
		near(t, "cost", r.Cost, 0, 1e-9)
	}
}

func TestMDSKeepsDistancesOfFlatData(t *testing.T) {
	x := flat(300, 3, 8)
	pca := run(t, PCA{Settings: Settings{Dim: 4}}, x)
	for _, count := range []int{0, 40} {
		r := run(t, MDS{Settings: Settings{Dim: 4}, Landmarks: count}, opaque(x))
		near(t, "worst distance error", worstError(x, r.Points), 0, 1e-7)
		near(t, "stress", r.Cost, 0, 1e-8)
		near(t, "variance", r.Eigenvalues[0]/pca.Eigenvalues[0], 1, 1e-9+float64(count)/400)
		if r.Landmarks != count || r.Eigenvalues[3] != 0 {
			t.Errorf("%d landmarks and eigenvalues %v, want %d and a last of 0", r.Landmarks, r.Eigenvalues, count)
		}
	}
}

func TestEmbedGraphWithoutEdges(t *testing.T) {
	r := must(MDS{}.EmbedGraph(t.Context(), must(neighbors.FromEdges(9, nil))))
	if len(r.Eigenvalues) != 2 || r.Components != 9 || slices.Min(must(neighbors.Nearest(t.Context(), r.Points, 1)).Distance) != 1 {
		t.Errorf("got %+v at %v", r, r.Points.Flat())
	}
}

func TestEmbedGraphKeepsComponentsApart(t *testing.T) {
	var edges []neighbors.Edge
	n := 0
	for piece := range 60 { // paths of 1 to 7 rows
		for range piece % 7 {
			edges = append(edges, neighbors.Edge{From: n, To: n + 1, Length: 1})
			n++
		}
		n++
	}
	g := must(neighbors.FromEdges(n, edges))
	labels, count := g.Components()
	for _, dim := range []int{1, 2, 16} {
		r := must(MDS{Settings: Settings{Dim: dim}}.EmbedGraph(t.Context(), g))
		near(t, "components", float64(r.Components), float64(count), 0)
		for i := range n {
			for j := range i {
				d := r.Points.Distance(i, j)
				if labels[i] == labels[j] && math.Abs(d-float64(i-j)) > 1e-6 || labels[i] != labels[j] && d < 1.99 {
					t.Fatalf("dim %d: rows %d and %d are %v apart", dim, i, j, d)
				}
			}
		}
	}
}
