package principal

import (
	"cmp"
	"context"
	"slices"

	"github.com/skeleton/skeleton/internal/dense"
)

// A chain is a run of vertices between tips and junctions, or round a bare loop.
type chain struct {
	vertices []int32
	length   float64
}

func (c chain) ends() (first, last int32) { return c.vertices[0], c.vertices[len(c.vertices)-1] }

// incident lists the edges at each vertex. One from a vertex to itself is there twice.
func (f *frame) incident() [][]int {
	incident := make([][]int, f.vertices.Rows)
	for i, e := range f.edges {
		incident[e[0]], incident[e[1]] = append(incident[e[0]], i), append(incident[e[1]], i)
	}
	return incident
}

func (f *frame) across(edge int, from int32) int32 { return f.edges[edge][0] + f.edges[edge][1] - from }

// chains cuts f into chains, and returns the degree of each vertex.
func (f *frame) chains(ctx context.Context) (chains []chain, degree []int, err error) {
	incident, walked := f.incident(), make([]bool, len(f.edges))
	for _, edges := range incident {
		degree = append(degree, len(edges))
	}
	for _, bare := range []bool{false, true} {
		for start, edges := range incident {
			if err := ctx.Err(); err != nil {
				return nil, nil, err
			}
			for _, edge := range edges {
				if walked[edge] || (len(edges) == 2) != bare {
					continue
				}
				c := chain{vertices: []int32{int32(start)}}
				for v := int32(start); !walked[edge]; {
					next := f.across(edge, v)
					c.vertices, c.length, walked[edge] = append(c.vertices, next), c.length+f.distance(v, next), true
					if v = next; degree[v] == 2 {
						edge = incident[v][0] + incident[v][1] - edge
					}
				}
				chains = append(chains, c)
			}
		}
	}
	return chains, degree, nil
}

// rebuild makes f from chains, keeping their vertices about spacing apart.
func (f *frame) rebuild(chains []chain, spacing float64) {
	var vertices []float64
	number := slices.Repeat([]int32{-1}, f.vertices.Rows)
	keep := func(v int32) int32 {
		if number[v] < 0 {
			number[v], vertices = int32(len(vertices)/f.vertices.Cols), append(vertices, f.vertex(v)...)
		}
		return number[v]
	}
	f.edges = f.edges[:0]
	for _, c := range chains {
		from, last := c.ends()
		gap := min(spacing, c.length/3) // a loop stays a loop
		for i, v := range c.vertices[1:] {
			if i == len(c.vertices)-2 || f.distance(from, v) >= gap && f.distance(v, last) >= gap/2 {
				f.edges, from = append(f.edges, [2]int32{keep(from), keep(v)}), v
			}
		}
	}
	f.vertices = dense.View(vertices, f.vertices.Cols)
}

// restructure removes short branches and small loops, and merges close
// junctions, judging each against the thickness of the strokes. It reports
// whether it changed anything; a change can make room for more.
func (f *frame) restructure(ctx context.Context, thickness float64) (bool, error) {
	const branch, loop, bridge = 1.2, 3, 1
	chains, degree, err := f.chains(ctx)
	if err != nil {
		return false, err
	}
	slices.SortFunc(chains, func(a, b chain) int { return cmp.Compare(a.length, b.length) })
	merged, shortest := map[int32]int32{}, map[[2]int32]float64{}
	count := len(chains)
	chains = slices.DeleteFunc(chains, func(c chain) bool {
		u, v := c.ends()
		low, high := min(degree[u], degree[v]), max(degree[u], degree[v])
		if high < 3 || ctx.Err() != nil {
			return false
		}
		_, movedU := merged[u]
		_, movedV := merged[v]
		pair := [2]int32{min(u, v), max(u, v)}
		beside, parallel := shortest[pair]
		switch {
		case movedU || movedV:
			return false
		case u == v && c.length < loop*thickness,
			u != v && parallel && beside+c.length < loop*thickness,
			low == 1 && c.length < branch*thickness:
			degree[u]--
			degree[v]--
			return true
		case u != v && low >= 3 && c.length < bridge*thickness:
			merged[u], merged[v] = u, u
			for k, x := range f.vertex(v) {
				f.vertex(u)[k] = (f.vertex(u)[k] + x) / 2
			}
			return true
		case !parallel:
			shortest[pair] = c.length
		}
		return false
	})
	for _, c := range chains {
		for _, end := range []*int32{&c.vertices[0], &c.vertices[len(c.vertices)-1]} {
			if into, moved := merged[*end]; moved {
				*end = into
			}
		}
	}
	f.rebuild(chains, 0)
	return len(chains) < count, ctx.Err()
}
