package complex

import (
	"fmt"
	"slices"

	"github.com/skeleton/skeleton/internal/prefix"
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
	for i := range triangles {
		if err := checkRows("triangle", i, triangles[i][:], n); err != nil {
			return nil, err
		}
	}
	for i := range bareEdges {
		if err := checkRows("edge", i, bareEdges[i][:], n); err != nil {
			return nil, err
		}
	}
	edges := distinctEdges(n, triangles, bareEdges)
	for i := range edges {
		e := &edges[i]
		e.Length = space.Distance(e.From, e.To)
		if err := metric.CheckDistance(e.From, e.To, e.Length); err != nil {
			return nil, err
		}
	}
	g, err := neighbors.FromEdges(n, edges)
	if err != nil {
		return nil, err
	}
	return &Complex{g, newTriangleList(n, triangles)}, nil
}

// distinctEdges returns each side and bare edge once, so that it is measured once.
func distinctEdges(n int, triangles [][3]int32, bareEdges [][2]int32) []neighbors.Edge {
	each := func(visit func(lower, higher int32)) {
		for _, t := range triangles {
			low, middle, high := sorted(t[0], t[1], t[2])
			visit(low, middle)
			visit(low, high)
			visit(middle, high)
		}
		for _, e := range bareEdges {
			visit(min(e[0], e[1]), max(e[0], e[1]))
		}
	}
	offsets := make([]int, n+2)
	each(func(_, higher int32) { offsets[higher+2]++ })
	prefix.Sum(offsets)
	lowers := make([]int32, offsets[n+1])
	each(func(lower, higher int32) {
		lowers[offsets[higher+1]] = lower
		offsets[higher+1]++
	})
	edges := make([]neighbors.Edge, 0, len(lowers)/2) // exact for a closed surface
	latest := make([]int32, n)                        // the last row joined to each
	for higher := range int32(n) {
		latest[higher] = higher
		for _, lower := range lowers[offsets[higher]:offsets[higher+1]] {
			if latest[lower] != higher {
				latest[lower] = higher
				edges = append(edges, neighbors.Edge{From: int(lower), To: int(higher)})
			}
		}
	}
	return edges
}

func sorted(u, v, w int32) (low, middle, high int32) {
	low, high = min(u, v, w), max(u, v, w)
	return low, u ^ v ^ w ^ low ^ high, high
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
	low, middle, high := sorted(u, v, w)
	return low, uint64(middle)<<32 | uint64(high), low < middle && middle < high
}

func newTriangleList(n int, triangles [][3]int32) *triangleList {
	offsets := make([]int, n+2)
	for _, t := range triangles {
		if low, _, proper := split(t[0], t[1], t[2]); proper {
			offsets[low+2]++
		}
	}
	prefix.Sum(offsets)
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
