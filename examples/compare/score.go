package main

import (
	"context"
	"fmt"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/skeleton/skeleton/examples/shapes"
)

// A result is one run of a method.
type result struct {
	figure  shapes.Figure
	setting string
	wrong   int     // components, loops and tips too many or too few
	offset  float64 // mean distance to the truth and from it, in widths
	took    time.Duration
}

// best tries m at each of its scales.
func (m method) best(ctx context.Context, in input) (best result, err error) {
	scales := []float64{0}
	if m.parameter != "" {
		scales = floats.LogSpan(make([]float64, 16), m.least*in.width, m.most*in.width)
	}
	for i, scale := range scales {
		var r result
		start := time.Now()
		if r.figure, err = m.draw(ctx, in.points, scale); err != nil {
			return r, err
		}
		r.took, r.offset = time.Since(start), offset(r.figure, in.truth)/in.width
		if got, want := topologyOf(r.figure), topologyOf(in.truth); !m.pointsOnly {
			r.wrong = gap(got.components, want.components) + gap(got.loops, want.loops) + gap(got.tips, want.tips)
		}
		if m.parameter != "" {
			r.setting = fmt.Sprintf("%s %.2g", m.parameter, scale)
		}
		if i == 0 || r.wrong < best.wrong || r.wrong == best.wrong && r.offset < best.offset {
			best = r
		}
	}
	return best, nil
}

func gap(a, b int) int { return max(a-b, b-a) }

type topology struct{ components, loops, tips int }

func topologyOf(f shapes.Figure) topology { return topology{f.Components(), f.Loops(), f.Tips()} }

func (t topology) String() string { return fmt.Sprintf("%d, %d, %d", t.components, t.loops, t.tips) }

// offset averages the distance from each figure to the other.
func offset(a, b shapes.Figure) float64 { return (oneWay(a, b) + oneWay(b, a)) / 2 }

// oneWay is the mean distance to one figure from places spread evenly along
// another. A figure without edges is its vertices.
func oneWay(from, to shapes.Figure) float64 {
	places := from.Vertices
	if from.Length() > 0 {
		from.Thickness = nil // or thin edges would count for more
		places = from.Noisy(4000, 0, 1).Points
	}
	if len(to.Edges) == 0 {
		for v := range int32(len(to.Vertices)) {
			to.Edges = append(to.Edges, [2]int32{v, v})
		}
	}
	return stat.Mean(to.Distances(places), nil)
}
