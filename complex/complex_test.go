package complex_test

import (
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/internal/oracle"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

func ExampleFlag() {
	square, err := neighbors.FromEdges(4, []neighbors.Edge{
		{From: 0, To: 1, Length: 1}, {From: 1, To: 2, Length: 1}, {From: 2, To: 3, Length: 1}, {From: 3, To: 0, Length: 1},
		{From: 0, To: 2, Length: math.Sqrt2},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(slices.Collect(complex.Flag(square).Triangles()))
	// Output: [[0 1 2] [0 2 3]]
}

func ExampleFromTriangles() {
	corners, err := metric.NewPoints([][]float64{{0, 0}, {1, 0}, {1, 1}, {0, 1}})
	if err != nil {
		log.Fatal(err)
	}
	// Half of the square is filled in, and the other half is only an outline.
	c, err := complex.FromTriangles(corners, [][3]int32{{0, 1, 2}}, [2]int32{2, 3}, [2]int32{3, 0})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(c.Graph().NumEdges(), c.HasTriangle(0, 1, 2), c.HasTriangle(0, 2, 3))
	// Output: 5 true false
}

func TestTrianglesAgreeWithHasTriangle(t *testing.T) {
	for seed := range uint64(300) {
		c, _ := oracle.RandomComplex(rand.New(rand.NewPCG(seed, 0)), 16)
		if err := c.Validate(); err != nil {
			t.Fatal(err)
		}
		var want [][3]int32
		for u, n := int32(-1), int32(c.Graph().Len()); u <= n; u++ {
			for v := u; v <= n; v++ {
				for w := v; w <= n; w++ {
					if c.HasTriangle(w, u, v) {
						want = append(want, [3]int32{u, v, w})
					}
				}
			}
		}
		if got := slices.Collect(c.Triangles()); !slices.Equal(got, want) {
			t.Fatalf("seed %d: triangles = %v, want %v", seed, got, want)
		}
	}
}

func TestFromTrianglesTidies(t *testing.T) {
	points := oracle.Must(metric.NewFlat([]float64{0, 1, 3, 7, 15}, 1))
	c := oracle.Must(complex.FromTriangles(points, [][3]int32{{2, 1, 0}, {0, 2, 1}, {2, 3, 3}, {4, 4, 4}}, [2]int32{0, 0}, [2]int32{1, 0}))
	if got := slices.Collect(c.Triangles()); !slices.Equal(got, [][3]int32{{0, 1, 2}}) {
		t.Errorf("triangles = %v, want one", got)
	}
	if g := c.Graph(); g.Len() != 5 || g.NumEdges() != 4 || !slices.Equal(g.Lengths(2), []float64{3, 2, 4}) {
		t.Errorf("%d vertices and %d edges, with lengths %v at vertex 2", g.Len(), g.NumEdges(), g.Lengths(2))
	}
}

func TestBadInput(t *testing.T) {
	space := oracle.Must(metric.NewFunc(3, func(_, _ int) float64 { return math.NaN() }))
	failure := func(_ *complex.Complex, err error) error { return err }
	for i, test := range []struct{ err, want error }{
		{failure(complex.FromTriangles(nil, nil)), metric.ErrEmpty},
		{failure(complex.FromTriangles(space, [][3]int32{{0, 1, 3}})), metric.ErrRange},
		{failure(complex.FromTriangles(space, nil, [2]int32{-1, 0})), metric.ErrRange},
		{failure(complex.FromTriangles(space, [][3]int32{{0, 1, 2}})), metric.ErrNotFinite},
	} {
		if !errors.Is(test.err, test.want) {
			t.Errorf("case %d: error = %v, want %v", i, test.err, test.want)
		}
	}
	for _, c := range []*complex.Complex{nil, {}, complex.Flag(nil)} {
		if !errors.Is(c.Validate(), metric.ErrEmpty) || c.HasTriangle(0, 1, 2) || slices.Collect(c.Triangles()) != nil {
			t.Errorf("%v is not empty", c)
		}
	}
}
