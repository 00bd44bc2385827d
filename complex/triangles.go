package complex

import (
	"fmt"
	"slices"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// FromTriangles returns the complex of the given triangles, their sides and any
// further edges. Every row of space is a vertex, and space measures the edges.
// Repeats count once, and a triangle that names a row twice is only an edge.
func FromTriangles(space metric.Space, triangles [][3]int32, bareEdges ...[2]int32) (*Complex, error) {
	if err := metric.Check(space); err != nil {
		return nil, err
	}
	n := space.Len()
	edges := make([]neighbors.Edge, 0, 3*len(triangles)+len(bareEdges))
	join := func(u, v int32) {
		edges = append(edges, neighbors.Edge{From: int(u), To: int(v), Length: space.Distance(int(u), int(v))})
	}
	for i, t := range triangles {
		if err := checkRows("triangle", i, t[:], n); err != nil {
			return nil, err
		}
		join(t[0], t[1])
		join(t[0], t[2])
		join(t[1], t[2])
	}
	for i, e := range bareEdges {
		if err := checkRows("edge", i, e[:], n); err != nil {
			return nil, err
		}
		join(e[0], e[1])
	}
	g, err := neighbors.FromEdges(n, edges)
	if err != nil {
		return nil, err
	}
	return &Complex{g, newTriangleList(n, triangles)}, nil
}

func checkRows(simplex string, i int, rows []int32, n int) error {
	for _, row := range rows {
		if uint(row) >= uint(n) {
			return fmt.Errorf("%w: %s %d names row %d; number the rows from 0 to %d", metric.ErrRange, simplex, i, row, n-1)
		}
	}
	return nil
}

// A triangleList files each triangle under its lowest vertex.
type triangleList struct {
	offsets []int    // vertex u has the sides from offsets[u] to offsets[u+1]
	sides   []uint64 // opposite that vertex, rising, and perhaps repeated
}

// split returns a triangle's lowest vertex and the side opposite, and whether
// its three vertices differ.
func split(u, v, w int32) (low int32, side uint64, proper bool) {
	low, high := min(u, v, w), max(u, v, w)
	middle := u ^ v ^ w ^ low ^ high
	return low, uint64(middle)<<32 | uint64(high), low < middle && middle < high
}

func newTriangleList(n int, triangles [][3]int32) *triangleList {
	offsets := make([]int, n+2)
	for _, t := range triangles {
		if low, _, proper := split(t[0], t[1], t[2]); proper {
			offsets[low+2]++
		}
	}
	for u := range n + 1 {
		offsets[u+1] += offsets[u]
	}
	l := &triangleList{offsets[:n+1], make([]uint64, offsets[n+1])}
	for _, t := range triangles {
		if low, side, proper := split(t[0], t[1], t[2]); proper {
			l.sides[offsets[low+1]] = side
			offsets[low+1]++
		}
	}
	for u := range n {
		slices.Sort(l.opposite(u))
	}
	return l
}

func (l *triangleList) opposite(u int) []uint64 { return l.sides[l.offsets[u]:l.offsets[u+1]] }

func (l *triangleList) has(u, v, w int32) bool {
	low, side, _ := split(u, v, w)
	if uint(low) >= uint(len(l.offsets)-1) {
		return false
	}
	_, found := slices.BinarySearch(l.opposite(int(low)), side)
	return found
}

func (l *triangleList) all(yield func([3]int32) bool) {
	for u := range len(l.offsets) - 1 {
		sides := l.opposite(u)
		for i, side := range sides {
			if (i == 0 || side != sides[i-1]) && !yield([3]int32{int32(u), int32(side >> 32), int32(side)}) {
				return
			}
		}
	}
}
