package arcs

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors/sample"
)

// A slab of one step of the sampling is the thinnest that holds a whole level set.
const slabSteps = 0.9

// Trace draws a Reeb graph whose vertices are those of s. Points and height
// have an entry for each vertex. Each chain lists the vertices from one node to
// another, inclusive, by rising height. A vertex in no chain is a node alone.
func Trace(ctx context.Context, points *metric.Points, s *sample.Sample, height []float64, chains [][]int32, workers int) (*Drawing, error) {
	if err := s.Validate(nil); err != nil {
		return nil, err
	}
	n := s.Graph.Len()
	if points.Len() != n || len(height) != n {
		return nil, fmt.Errorf("%w: %d points and %d heights for %d vertices", metric.ErrShape, points.Len(), len(height), n)
	}
	if v := slices.IndexFunc(height, func(h float64) bool { return math.IsNaN(h) || math.IsInf(h, 0) }); v >= 0 {
		return nil, fmt.Errorf("%w: the height of vertex %d is %v", metric.ErrNotFinite, v, height[v])
	}
	chained := make([]bool, n)
	for i, chain := range chains {
		if len(chain) < 2 || slices.Min(chain) < 0 || int(slices.Max(chain)) >= n {
			return nil, fmt.Errorf("%w: chain %d must list two or more of the %d vertices", metric.ErrShape, i, n)
		}
		for _, v := range chain {
			chained[v] = true
		}
	}
	d := &Drawing{metric: points.Metric(), points: points.Cartesian(), sample: s, height: height, rise: s.Rise(height), workers: workers}
	curves := make([][]knot, len(chains))
	err := parallel.For(ctx, workers, len(chains), 1+len(chains)/256, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			curves[i] = d.traceChain(chains[i])
		}
	})
	if err != nil {
		return nil, err
	}
	nodes := make([]*node, n)
	nodeAt := func(v int32) *node {
		if nodes[v] == nil {
			nodes[v] = &node{at: d.points.Row(int(v)), vertex: v, members: []int32{v}}
			d.nodes = append(d.nodes, nodes[v])
		}
		return nodes[v]
	}
	for i, chain := range untilDone(ctx, chains) {
		d.addArc(nodeAt(chain[0]), nodeAt(chain[len(chain)-1]), curves[i])
	}
	for v, ok := range untilDone(ctx, chained) {
		if !ok {
			nodeAt(int32(v))
		}
	}
	for _, n := range untilDone(ctx, d.nodes) {
		d.splice(n)
	}
	for _, a := range d.arcs {
		// Copies of one point are a node, not an arc.
		if !a.gone && a.ends[0].isTip() && a.ends[1].isTip() && height[a.ends[0].vertex] == height[a.ends[1].vertex] && a.length() == 0 {
			arm{a, 0}.contract()
		}
	}
	d.sweepUp()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return d, nil
}

// traceChain returns a knot for each end of chain, and one for each slab between.
func (d *Drawing) traceChain(chain []int32) []knot {
	last := len(chain) - 1
	knots := []knot{d.slab(chain[:1])}
	start, rise := 1, 0.0
	for i := 1; i < last; i++ {
		rise += d.rise[chain[i]]
		thickness := slabSteps * rise / float64(i+1-start)
		full := d.height[chain[i+1]]-d.height[chain[start]] >= thickness
		// What is left joins this slab unless it makes half a slab itself.
		if i == last-1 || full && d.height[chain[last]]-d.height[chain[i+1]] >= thickness/2 {
			knots = append(knots, d.slab(chain[start:i+1:i+1]))
			start, rise = i+1, 0
		}
	}
	knots = append(knots, d.slab(chain[last:]))
	last = len(knots) - 1
	knots[0].members, knots[last].members = nil, nil // they belong to the nodes
	knots[0].radius, knots[last].radius = knots[1].radius, knots[last-1].radius
	return knots
}

// slab returns the knot at the centroid of some vertices.
func (d *Drawing) slab(members []int32) knot {
	first := d.points.Row(int(members[0]))
	k := knot{at: first, vertex: members[0], members: members, count: float64(len(members)), height: d.height[members[0]], spacing: d.sample.Spacing[members[0]]}
	if len(members) == 1 {
		return k
	}
	k.at, k.height, k.spacing = make([]float64, len(first)), 0, 0
	for _, v := range members {
		for j, x := range d.points.Row(int(v)) {
			k.at[j] += x - first[j]
		}
		k.height += d.height[v] / k.count
		k.spacing += d.sample.Spacing[v] / k.count
	}
	for j, x := range first {
		k.at[j] = x + k.at[j]/k.count
	}
	for _, v := range members {
		k.radius += kernel.SquaredDistance(k.at, d.points.Row(int(v)))
	}
	k.radius = math.Sqrt(k.radius / k.count)
	return k
}

// Smooth moves each inner vertex of each curve half way to the midpoint of its
// neighbours, the given number of times. Nodes stay where they are.
func (d *Drawing) Smooth(ctx context.Context, iterations int) error {
	if d.isEmpty() {
		return nil
	}
	dim := d.points.Dim()
	return d.eachArc(ctx, func(_ int, a *arc) {
		if len(a.knots) < 3 || iterations <= 0 {
			return
		}
		now := make([]float64, 0, len(a.knots)*dim)
		for _, k := range a.knots {
			now = append(now, k.at...)
		}
		next := slices.Clone(now)
		for i := 0; i < iterations && ctx.Err() == nil; i++ {
			for j := dim; j < len(now)-dim; j++ {
				next[j] = now[j] + (now[j-dim]-now[j]+now[j+dim]-now[j])/4
			}
			now, next = next, now
		}
		a.setInner(now)
	})
}

// setInner moves the knots between the ends to their rows of flat.
func (a *arc) setInner(flat []float64) {
	dim := len(flat) / len(a.knots)
	for i := 1; i < len(a.knots)-1; i++ {
		a.knots[i].at = flat[i*dim : (i+1)*dim]
	}
}
