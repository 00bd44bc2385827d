package persistence_test

import (
	"math"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/internal/oracle"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
	"github.com/skeleton/skeleton/persistence"
	"github.com/skeleton/skeleton/reeb"
)

// geodesicReeb returns the Reeb graph of the flag complex of k nearest neighbours.
func geodesicReeb(tb testing.TB, points *metric.Points, k int) *reeb.Graph {
	tb.Helper()
	near := oracle.Must(neighbors.KNN(tb.Context(), points, k))
	height, _, err := reeb.Heights(tb.Context(), near)
	if err != nil {
		tb.Fatal(err)
	}
	return oracle.Must(reeb.New(tb.Context(), complex.Flag(near), height))
}

// The pairs are from GUDHI's SimplexTree.extended_persistence, with neighbours
// and geodesic distances from SciPy.
func TestDiagramEqualsGUDHI(t *testing.T) {
	points := oracle.Must(metric.NewFlat([]float64{
		670, 805, 22, 807, 468, 515, 630, 285, 979, 53, 277, 383, 571, 408, 131, 45, 1, 48, 148, 999,
		190, 652, 750, 234, 282, 434, 263, 974, 177, 897, 797, 844, 115, 392, 628, 493, 665, 676, 662, 60,
		959, 555, 903, 271, 361, 879, 186, 64, 373, 679, 122, 870, 341, 227, 544, 895, 883, 872, 306, 18,
		778, 707, 770, 1, 37, 503, 335, 436, 931, 203, 527, 324, 294, 806, 153, 316, 118, 149, 281, 698,
	}, 2))
	want := []pair{
		{persistence.Component, 0, 1455.851172},
		{persistence.UpBranch, 1043.727642, 1198.907070},
		{persistence.UpBranch, 1164.780564, 1360.356636},
		{persistence.UpBranch, 1176.702344, 1227.425763},
		{persistence.UpBranch, 1272.133098, 1365.531573},
		{persistence.Loop, 154.563903, 519.015577},
		{persistence.Loop, 410.162737, 1227.425763},
		{persistence.Loop, 758.813943, 1092.864625},
		{persistence.Loop, 860.902509, 1365.531573},
		{persistence.Loop, 944.641820, 1180.215736},
		{persistence.Loop, 1114.722807, 1455.851172},
	}
	got := pairsOf(t, geodesicReeb(t, points, 3))
	if !slices.EqualFunc(got, want, func(a, b pair) bool {
		return a.kind == b.kind && math.Abs(a.low-b.low) < 1e-6 && math.Abs(a.high-b.high) < 1e-6
	}) {
		t.Errorf("diagram = %v, want %v", got, want)
	}
}
