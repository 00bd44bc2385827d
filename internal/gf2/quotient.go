// Package gf2 tests sums of sparse vectors of bits for linear independence.
package gf2

import (
	"math/rand/v2"
	"slices"
)

// A Quotient holds vectors modulo a growing subspace.
//
// Each vector has a tag, a linear hash of 64 bits, so a sum is tested in one XOR
// per term: it lies in the subspace if its tags cancel. A sum outside it passes
// for one inside with a chance of 2⁻⁶⁴.
type Quotient struct {
	vectors [][]int32 // the set bits of each, rising
	tags    []uint64
	holders [][]int32 // for each bit, the vectors that have or once had it
	scratch []int32
}

// NewQuotient takes over vectors, each a rising list of bits below dim.
func NewQuotient(dim int, vectors [][]int32) *Quotient {
	q := &Quotient{vectors: vectors, tags: make([]uint64, len(vectors)), holders: make([][]int32, dim)}
	rng, bitTags := rand.NewPCG(1, 2), make([]uint64, dim)
	for bit := range bitTags {
		bitTags[bit] = rng.Uint64()
	}
	for v, bits := range vectors {
		for _, bit := range bits {
			q.tags[v] ^= bitTags[bit]
			q.holders[bit] = append(q.holders[bit], int32(v))
		}
	}
	return q
}

// Tag returns the hash of vector v, which holds until the next successful Add.
func (q *Quotient) Tag(v int) uint64 { return q.tags[v] }

// Add extends the subspace by the sum of these vectors, and reports whether the
// sum lay outside it.
func (q *Quotient) Add(vectors ...int) bool {
	var tag uint64
	for _, v := range vectors {
		tag ^= q.tags[v]
	}
	if tag == 0 {
		return false
	}
	var sum []int32
	for _, v := range vectors {
		if len(q.vectors[v]) > 0 {
			sum = q.xor(sum, q.vectors[v], func(int32) {})
		}
	}
	// Eliminating the rarest bit keeps the vectors sparse.
	pivot := slices.MinFunc(sum, func(a, b int32) int { return len(q.holders[a]) - len(q.holders[b]) })
	for _, v := range q.holders[pivot] {
		if _, holds := slices.BinarySearch(q.vectors[v], pivot); holds {
			q.vectors[v] = q.xor(q.vectors[v], sum, func(bit int32) { q.holders[bit] = append(q.holders[bit], v) })
			q.tags[v] ^= tag
		}
	}
	q.holders[pivot] = nil
	return true
}

// xor adds b to a, in a's storage, and calls gained for each bit that this sets.
func (q *Quotient) xor(a, b []int32, gained func(bit int32)) []int32 {
	sum, i := q.scratch[:0], 0
	for _, bit := range b {
		for ; i < len(a) && a[i] < bit; i++ {
			sum = append(sum, a[i])
		}
		if i < len(a) && a[i] == bit {
			i++
		} else {
			sum = append(sum, bit)
			gained(bit)
		}
	}
	q.scratch = append(sum, a[i:]...)
	return append(a[:0], q.scratch...)
}
