package kdtree

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

// A Sieve gives each of the tree's rows a reach, and finds among given pairs
// those where one row reaches the other. It is for data in which boxes rule
// little out. It is safe for concurrent use.
//
// It rounds rows to 16-bit integers. Outliers are first pulled in to a ball, or
// for Manhattan distance a cube, which makes no distance longer.
type Sieve struct {
	tree *Tree
	packing
	pairs     int           // in a row
	rows      []kernel.Pair // by position, like the rest
	halfNorms []int32
	limits    []atomic.Uint32 // float32
}

// A packing says how rows become integers.
type packing struct {
	scale float64
	bound float64 // the radius of the ball or the cube, once scaled
	blur  float64 // the most that rounding adds to a distance, once scaled
}

func (t *Tree) choosePacking() packing {
	var sizes [128]float64
	for i := range sizes {
		point := t.at(int32(scatter(i, len(t.rows))))
		if sizes[i] = t.norm(point); t.metric == metric.Manhattan {
			sizes[i] = floats.Distance(point, t.sketch.centre, math.Inf(1))
		}
	}
	slices.Sort(sizes[:])
	dim := float64(t.dim)
	p := packing{bound: kernel.MaxPacked - math.Sqrt(dim), blur: math.Sqrt(dim)}
	if t.metric == metric.Manhattan {
		p = packing{bound: math.Floor(min(kernel.MaxPacked/2, (1<<29)/dim)), blur: dim}
	}
	p.scale = p.bound / max(1.5*sizes[len(sizes)-3], 1e-280)
	return p
}

// SievePasses returns how many rows a [Sieve] would pass, on average, to rows that
// have the given reaches. Ties, and detail too fine for it, make that many.
func (t *Tree) SievePasses(rows []int32, reaches []float64) float64 {
	p, passes := t.choosePacking(), 0
	for i, row := range rows {
		reach := t.metric.FromChord(t.chord(reaches[i]) + p.blur/p.scale)
		t.Within(t.point(row), reach, func(int32, float64) { passes++ })
	}
	return float64(passes) / float64(len(rows))
}

// NewSieve returns a sieve in which every reach is unbounded.
func (t *Tree) NewSieve(ctx context.Context, workers int) (*Sieve, error) {
	n, pairs := len(t.rows), ceilDiv(t.dim, 2)
	s := &Sieve{t, t.choosePacking(), pairs, make([]kernel.Pair, n*pairs), make([]int32, n), make([]atomic.Uint32, n)}
	return s, parallel.For(ctx, workers, n, t.grain(), func(_, lo, hi int) {
		for position := int32(lo); position < int32(hi); position++ {
			s.pack(position)
			s.limits[position].Store(math.Float32bits(math.MaxFloat32))
		}
	})
}

func (s *Sieve) pack(position int32) {
	t, packed, scale := s.tree, s.packed(position), s.scale
	point := t.at(position)
	if t.metric != metric.Manhattan {
		scale = min(scale, s.bound/t.norm(point))
	}
	for a, x := range point {
		packed[a/2][a%2] = int16(math.RoundToEven(min(s.bound, max(-s.bound, (x-t.sketch.centre[a])*scale))))
	}
	s.halfNorms[position] = kernel.HalfNorm(packed)
}

func (s *Sieve) packed(position int32) []kernel.Pair { return s.rows[int(position)*s.pairs:][:s.pairs] }

// SetReach sets how far a row looks.
func (s *Sieve) SetReach(row int32, distance float64) {
	reach := (s.scale*s.tree.chord(distance) + s.blur) * (1 + 4*roundoff)
	s.limits[s.tree.positions[row]].Store(math.Float32bits(float32(min(reach*reach, math.MaxFloat32))))
}

func (s *Sieve) limit(position int32) float32 { return math.Float32frombits(s.limits[position].Load()) }
