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

// A Sieve holds a tree's rows in 16-bit integers, by position, for data in which
// boxes rule little out. It is safe for concurrent use.
//
// It measures a pair by a score: the squared distance in its own units. Outliers
// are first pulled in to a ball, or for Manhattan distance a cube. That makes no
// distance longer, so a score always gives a lower bound.
type Sieve struct {
	tree *Tree
	packing
	pairs     int // in a row
	rows      []kernel.Pair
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

// Confusable returns how many other rows a [Sieve] could not prove to be further
// than reach from row. Ties, and detail too fine for it, make that many.
func (t *Tree) Confusable(row int32, reach float64) int {
	p, others := t.choosePacking(), -1
	t.Within(t.point(row), t.metric.FromChord(t.chord(reach)+p.blur/p.scale), func(int32, float64) { others++ })
	return others
}

// NewSieve returns a sieve in which no position has a limit.
func (t *Tree) NewSieve(ctx context.Context, workers int) (*Sieve, error) {
	n, pairs := len(t.rows), ceilDiv(t.dim, 2)
	s := &Sieve{t, t.choosePacking(), pairs, make([]kernel.Pair, n*pairs), make([]int32, n), make([]atomic.Uint32, n)}
	return s, parallel.For(ctx, workers, n, t.grain(), func(_, lo, hi int) {
		for position := int32(lo); position < int32(hi); position++ {
			s.pack(position)
			s.SetLimit(position, math.Inf(1))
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

// Proves reports whether every pair with at least the given score is further
// apart than distance.
func (s *Sieve) Proves(score, distance float64) bool {
	reach := (s.scale*s.tree.chord(distance) + s.blur) * (1 + 4*roundoff)
	return score > reach*reach
}

// SetLimit sets the highest score that interests a position.
func (s *Sieve) SetLimit(position int32, score float64) {
	s.limits[position].Store(math.Float32bits(float32(score)))
}

func (s *Sieve) limit(position int32) float32 { return math.Float32frombits(s.limits[position].Load()) }
