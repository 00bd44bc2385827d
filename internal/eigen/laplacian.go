package eigen

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/skeleton/skeleton/neighbors"
)

// A Factor is a sparse, approximate Cholesky factor of a graph's Laplacian
// (Kyng and Sachdeva 2016). As a preconditioner it makes the number of steps
// nearly independent of the spectral gap, which on thin shapes is tiny.
type Factor struct {
	order   []int32 // the vertices, as eliminated
	inverse []float64
	start   []int // column i is start[i] to start[i+1] of what follows
	vertex  []int32
	share   []float64
}

// A link is an edge, kept at the end that is eliminated first.
type link struct {
	weight float64
	to     int32
}

// Factorize eliminates the vertices of the connected graph g in random order.
// Each would leave a clique on its neighbours, and leaves instead a random tree
// with the same expectation. The weights are positive, and laid out by g.Offset.
func Factorize(ctx context.Context, g *neighbors.Graph, weights []float64, seed uint64) (*Factor, error) {
	n, random := g.Len(), rand.New(rand.NewPCG(seed, 2))
	f := &Factor{order: eliminationOrder(n, random), inverse: make([]float64, n), start: make([]int, n+1)}
	f.vertex, f.share = make([]int32, 0, 3*g.NumEdges()), make([]float64, 0, 3*g.NumEdges())
	turn, links := make([]int32, n), make([][]link, n)
	for i, v := range f.order {
		turn[v] = int32(i)
	}
	var star []link
	var spare [][]link        // the storage of vertices that are gone
	place := make([]int32, n) // 1 + where a vertex is in star
	for i, v := range f.order {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		star = star[:0]
		for e, to := range g.Neighbors(int(v)) {
			if int(turn[to]) > i {
				star = append(star, link{weights[g.Offset(int(v))+e], to})
				place[to] = int32(len(star))
			}
		}
		for _, l := range links[v] {
			if at := place[l.to]; at > 0 {
				star[at-1].weight += l.weight
			} else {
				star = append(star, l)
				place[l.to] = int32(len(star))
			}
		}
		if links[v] != nil {
			spare, links[v] = append(spare, links[v][:0]), nil
		}
		sortByWeight(star)
		total := 0.0
		for _, l := range star {
			total, place[l.to] = total+l.weight, 0
		}
		for _, l := range star {
			f.vertex, f.share = append(f.vertex, l.to), append(f.share, l.weight/total)
		}
		if f.start[i+1] = len(f.vertex); total > 0 {
			f.inverse[i] = 1 / total
		}
		sampleTree(star, total, random, func(a, b int32, weight float64) {
			if turn[a] > turn[b] {
				a, b = b, a
			}
			if links[a] == nil && len(spare) > 0 {
				links[a], spare = spare[len(spare)-1], spare[:len(spare)-1]
			}
			links[a] = append(links[a], link{weight, b})
		})
	}
	return f, nil
}

// eliminationOrder is random, but for rising within each of many sweeps, so that
// a graph which is numbered by nearness is read from the cache.
func eliminationOrder(n int, random *rand.Rand) []int32 {
	order, left := make([]int32, 0, n), make([]int32, n)
	for i := range left {
		left[i] = int32(i)
	}
	for len(left) > 0 {
		kept := left[:0]
		for _, v := range left {
			if random.IntN(8) == 0 {
				order = append(order, v)
			} else {
				kept = append(kept, v)
			}
		}
		left = kept
	}
	return order
}

// sortByWeight is several times quicker than slices.SortFunc on the usual, small star.
func sortByWeight(star []link) {
	if len(star) > 64 {
		slices.SortFunc(star, func(a, b link) int { return cmp.Compare(a.weight, b.weight) })
		return
	}
	for i, l := range star {
		for ; i > 0 && star[i-1].weight > l.weight; i-- {
			star[i] = star[i-1]
		}
		star[i] = l
	}
}

// sampleTree joins each link of star to a later one, drawn by weight. It
// overwrites the weights with their running sum.
func sampleTree(star []link, total float64, random *rand.Rand, join func(a, b int32, weight float64)) {
	for i := 1; i < len(star); i++ {
		star[i].weight += star[i-1].weight
	}
	before := 0.0
	for i := 0; i < len(star)-1; i++ {
		later := total - star[i].weight
		target, lo, hi := star[i].weight+later*random.Float64(), i+1, len(star)-1
		for lo < hi {
			if mid := (lo + hi) / 2; star[mid].weight < target {
				lo = mid + 1
			} else {
				hi = mid
			}
		}
		join(star[i].to, star[lo].to, (star[i].weight-before)*later/total)
		before = star[i].weight
	}
}

// Solve replaces b, which sums to 0, by an approximate solution of Lx = b, up
// to a constant.
func (f *Factor) Solve(b []float64) {
	for i, v := range f.order {
		x, shares := b[v], f.share[f.start[i]:f.start[i+1]]
		for e, to := range f.vertex[f.start[i]:f.start[i+1]] {
			b[to] += shares[e] * x
		}
	}
	for i, v := range slices.Backward(f.order) {
		x, shares := b[v]*f.inverse[i], f.share[f.start[i]:f.start[i+1]]
		for e, to := range f.vertex[f.start[i]:f.start[i+1]] {
			x += shares[e] * b[to]
		}
		b[v] = x
	}
}
