package shapes

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/unionfind"
)

// What keeps the parts of a random figure distinct under noise.
const (
	vertexGap   = 0.22
	edgeGap     = 0.14
	longestEdge = 0.8
	leastAngle  = 55 * math.Pi / 180
)

// Random returns a connected figure in dim dimensions, with the given numbers of
// vertices and loops, or fewer if they do not fit; a loop for every four
// vertices does. Edges are 0.22 to 0.8 long, meet at 55 degrees or more and
// otherwise stay 0.14 apart, so noise of about 0.01 suits it. It has at most 200
// vertices, as many loops, and 16 dimensions; [Cloud.Lifted] gives more.
func Random(dim, vertices, loops int, seed uint64) (f Figure) {
	dim, vertices = min(max(dim, 2), 16), min(max(vertices, 2), 200)
	loops = min(max(loops, 0), vertices)
	rng := newRand(seed)
	for range min(50, 2000/vertices) {
		f = Figure{Vertices: scatter(dim, vertices, rng)}
		f.connect(loops, rng)
		if len(f.Vertices) == vertices && f.Components() == 1 && f.Loops() == loops {
			break
		}
	}
	return f
}

// scatter grows a set of up to n points, each near an earlier one and clear of all.
func scatter(dim, n int, rng *rand.Rand) [][]float64 {
	points := [][]float64{make([]float64, dim)}
	for try := 0; try/1000 < n && len(points) < n; try++ {
		p := slices.Clone(points[rng.IntN(len(points))])
		floats.AddScaled(p, vertexGap*(1+rng.Float64()), direction(dim, rng))
		if !slices.ContainsFunc(points, func(q []float64) bool { return floats.Distance(p, q, 2) < vertexGap }) {
			points = append(points, p)
		}
	}
	return points
}

// connect adds a spanning tree of mostly short edges, then edges that close loops.
func (f *Figure) connect(loops int, rng *rand.Rand) {
	type candidate struct {
		edge [2]int32
		cost float64
	}
	var candidates []candidate
	for i, a := range f.Vertices {
		for j, b := range f.Vertices[:i] {
			if length := floats.Distance(a, b, 2); length <= longestEdge {
				candidates = append(candidates, candidate{[2]int32{int32(j), int32(i)}, length * (1 + 0.6*rng.Float64())})
			}
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	sets := unionfind.New(len(f.Vertices))
	for _, c := range candidates {
		if sets.Find(c.edge[0]) != sets.Find(c.edge[1]) && f.tryEdge(c.edge) {
			sets.Union(c.edge[0], c.edge[1])
		}
	}
	for _, c := range candidates {
		if loops > 0 && f.tryEdge(c.edge) {
			loops--
		}
	}
}

// tryEdge adds edge if it keeps clear of the others.
func (f *Figure) tryEdge(edge [2]int32) bool {
	f.Edges = append(f.Edges, edge)
	last := len(f.Edges) - 1
	for other := range last {
		if f.clash(last, other) {
			f.Edges = f.Edges[:last]
			return false
		}
	}
	return true
}

func (f Figure) clash(e, other int) bool {
	for i, v := range f.Edges[e] {
		if j := slices.Index(f.Edges[other][:], v); j >= 0 {
			a, b := f.edgeLength(e), f.edgeLength(other)
			c := floats.Distance(f.Vertices[f.Edges[e][1-i]], f.Vertices[f.Edges[other][1-j]], 2)
			return (a*a+b*b-c*c)/(2*a*b) > math.Cos(leastAngle)
		}
	}
	if kernel.SquaredDistance(f.Vertices[f.Edges[e][0]], f.Vertices[f.Edges[other][0]]) > math.Pow(2*longestEdge+edgeGap, 2) ||
		floats.Distance(f.at(e, 0.5), f.at(other, 0.5), 2) > (f.edgeLength(e)+f.edgeLength(other))/2+edgeGap {
		return false
	}
	const steps = 16
	var probes [][]float64
	for i := range steps + 1 {
		probes = append(probes, f.at(e, float64(i)/steps))
	}
	a, b := f.ends(other)
	return slices.Min(Figure{Vertices: [][]float64{a, b}, Edges: [][2]int32{{0, 1}}}.Distances(probes)) < edgeGap
}

// TaperingTree returns a tree in 3-D, with a trunk about 1 long that forks the
// given number of times, 12 at most. Each fork halves length and Thickness, so
// no single scale suits both trunk and twigs. Noise of about 0.025 suits it.
func TaperingTree(forks int, seed uint64) Figure {
	rng, f := newRand(seed), Figure{Vertices: [][]float64{{0, 0, 0}}}
	var grow func(parent int32, heading []float64, size float64, forks int)
	grow = func(parent int32, heading []float64, size float64, forks int) {
		tip, end := int32(len(f.Vertices)), slices.Clone(f.Vertices[parent])
		floats.AddScaled(end, size*(0.85+0.3*rng.Float64()), heading)
		f.Vertices, f.Edges, f.Thickness = append(f.Vertices, end), append(f.Edges, [2]int32{parent, tip}), append(f.Thickness, size)
		if forks <= 0 {
			return
		}
		side := across(heading, rng)
		for _, angle := range []float64{-0.7, 0.7} {
			turned := floats.ScaleTo(make([]float64, 3), math.Cos(angle), heading)
			floats.AddScaled(turned, math.Sin(angle), side)
			grow(tip, turned, size/2, forks-1)
		}
	}
	grow(0, []float64{0, 0, 1}, 1, min(forks, 12))
	return f
}

func newRand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0x5eed)) }

// jitter adds Gaussian noise to each coordinate of p, and returns p.
func jitter(p []float64, sigma float64, rng *rand.Rand) []float64 {
	for k := range p {
		p[k] += sigma * rng.NormFloat64()
	}
	return p
}

func normalised(v []float64) []float64 { return floats.ScaleTo(v, 1/floats.Norm(v, 2), v) }

// direction returns a random unit vector.
func direction(dim int, rng *rand.Rand) []float64 {
	return normalised(jitter(make([]float64, dim), 1, rng))
}

// across returns a random unit vector at right angles to the unit vector axis.
func across(axis []float64, rng *rand.Rand) []float64 {
	v := direction(len(axis), rng)
	floats.AddScaled(v, -floats.Dot(v, axis), axis)
	return normalised(v)
}
