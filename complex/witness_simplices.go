package complex

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// A testimony is the simplices witnessed so far, each under its lowest vertex.
type testimony struct {
	higher   [][]int32  // the other ends of edges, rising
	opposite [][]uint64 // the sides of triangles, as in a triangleList
	count    int
}

// insert puts value in a rising list, and returns by how much that grew.
func insert[T cmp.Ordered](list *[]T, value T) int {
	at, found := slices.BinarySearch(*list, value)
	if found {
		return 0
	}
	*list = slices.Insert(*list, at, value)
	return 1
}

// hear adds the edges and triangles that one row witnesses.
func (t *testimony) hear(near []int32, distances []float64, slack float64) {
	// reach is how far a set may go if it holds just so many of the nearest in a run.
	reach := func(run int) float64 {
		if run >= len(near) {
			return math.Inf(1)
		}
		return distances[run] + slack
	}
	for a := 0; a < len(near) && distances[a] <= reach(0); a++ {
		for b, run := a+1, 1-min(a, 1); b < len(near) && distances[b] <= reach(run); b++ {
			t.count += insert(&t.higher[min(near[a], near[b])], max(near[a], near[b]))
			if b == 1 {
				run = 2
			}
			for c := b + 1; c < len(near) && distances[c] <= reach(run); c++ {
				low, side, _ := split(near[a], near[b], near[c])
				t.count += insert(&t.opposite[low], side)
			}
			run = min(run, 1)
		}
	}
}

// complex returns the edges, and the triangles whose sides are all among them.
func (t *testimony) complex(ctx context.Context, space metric.Space, landmarks []int32) (*Complex, error) {
	joined := func(lower, higher int32) bool {
		_, found := slices.BinarySearch(t.higher[lower], higher)
		return found
	}
	var edges []neighbors.Edge
	triangles := &triangleList{offsets: make([]int, 1, len(landmarks)+1)}
	for u := range int32(len(landmarks)) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, v := range t.higher[u] {
			edges = append(edges, neighbors.Edge{From: int(u), To: int(v), Length: space.Distance(int(landmarks[u]), int(landmarks[v]))})
		}
		for _, side := range t.opposite[u] {
			if v, w := int32(side>>32), int32(side); joined(u, v) && joined(u, w) && joined(v, w) {
				triangles.sides = append(triangles.sides, side)
			}
		}
		triangles.offsets = append(triangles.offsets, len(triangles.sides))
	}
	g, err := neighbors.FromEdges(len(landmarks), nil)
	if err == nil {
		g, err = g.WithEdges(ctx, edges)
	}
	if err != nil {
		return nil, err
	}
	return &Complex{g, triangles}, nil
}
