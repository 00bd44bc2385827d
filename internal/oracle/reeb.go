// Package oracle holds slow, plain versions of the library's algorithms, and
// random inputs to compare them on. Only tests import it.
package oracle

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/internal/unionfind"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// Must returns value, and panics if there is an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// RandomComplex returns a complex of at most size vertices, and heights for them.
// It may be flag or not, geometric or not, sparse or dense, in one piece or many,
// with or without hubs and tied heights.
func RandomComplex(random *rand.Rand, size int) (*complex.Complex, []float64) {
	n := 1 + random.IntN(size)
	coordinates := make([]float64, 2*n)
	for i := range coordinates {
		coordinates[i] = random.Float64()
	}
	points := Must(metric.NewFlat(coordinates, 2))

	geometric, hubs := random.IntN(2) == 0, random.IntN(3)*random.IntN(2)
	density := random.Float64() * min(1, 16/float64(n))
	if n < 120 && random.IntN(4) == 0 {
		density = random.Float64()
	}
	var edges []neighbors.Edge
	for i := range n {
		for j := range i {
			d := points.Distance(i, j)
			chance := random.Float64()
			if geometric {
				chance = 2 * d * d
			}
			if chance < density || j < hubs && random.IntN(4) > 0 {
				edges = append(edges, neighbors.Edge{From: i, To: j, Length: d})
			}
		}
	}
	c := complex.Flag(Must(neighbors.FromEdges(n, edges)))
	if random.IntN(2) == 0 {
		share := random.Float64()
		triangles := slices.DeleteFunc(slices.Collect(c.Triangles()), func([3]int32) bool { return random.Float64() > share })
		var bare [][2]int32
		for _, e := range edges {
			if random.Float64() < share {
				bare = append(bare, [2]int32{int32(e.From), int32(e.To)})
			}
		}
		c = Must(complex.FromTriangles(points, triangles, bare...))
	}

	height := make([]float64, n)
	style := random.IntN(3)
	for v := range height {
		height[v] = [...]float64{points.Row(v)[0], random.NormFloat64(), float64(random.IntN(4))}[style]
	}
	return c, height
}

// ReebEdges returns the edges of the augmented Reeb graph, lower end first, in
// order of their upper and then their lower ends. It builds the level set between
// each two consecutive vertices from nothing.
func ReebEdges(c *complex.Complex, height []float64) [][2]int32 {
	g := c.Graph()
	order, rank := make([]int32, g.Len()), make([]int, g.Len())
	for v := range order {
		order[v] = int32(v)
	}
	slices.SortStableFunc(order, func(u, v int32) int { return cmp.Compare(height[u], height[v]) })
	for i, v := range order {
		rank[v] = i
	}
	var edges [][2]int // as ranks, the lower first
	number := map[[2]int32]int32{}
	for u := range int32(g.Len()) {
		for _, v := range g.Neighbors(int(u)) {
			if rank[u] < rank[v] {
				number[[2]int32{min(u, v), max(u, v)}] = int32(len(edges))
				edges = append(edges, [2]int{rank[u], rank[v]})
			}
		}
	}
	var triangles [][3]int32 // as edges
	for t := range c.Triangles() {
		triangles = append(triangles, [3]int32{number[[2]int32{t[0], t[1]}], number[[2]int32{t[0], t[2]}], number[[2]int32{t[1], t[2]}]})
	}

	var result [][2]int32
	for level := 1; level < len(order); level++ { // just below this rank
		crosses := func(e int32) bool { return edges[e][0] < level && level <= edges[e][1] }
		sets := unionfind.New(len(edges))
		for _, t := range triangles {
			for i, e := range t {
				if next := t[(i+1)%3]; crosses(e) && crosses(next) {
					sets.Union(e, next)
				}
			}
		}
		// A component began at the last vertex to touch it. That is the lower end
		// of one of its edges, since nothing is left of it otherwise.
		began, ends := map[int32]int{}, map[int32]bool{}
		for e := range int32(len(edges)) {
			if crosses(e) {
				root := sets.Find(e)
				began[root] = max(began[root], edges[e][0])
				ends[root] = ends[root] || edges[e][1] == level
			}
		}
		var lows []int
		for root, low := range began {
			if ends[root] {
				lows = append(lows, low)
			}
		}
		slices.Sort(lows)
		for _, low := range lows {
			result = append(result, [2]int32{order[low], order[level]})
		}
	}
	return result
}
