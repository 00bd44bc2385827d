package kdtree

import (
	"math"
	"math/bits"

	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/metric"
)

// chunkRows is how many rows a joiner brings into cache at once.
const chunkRows = 64

// A Joiner offers each position of a pair to the other, if their score is within
// the other's limit. Each goroutine needs its own.
type Joiner struct {
	*Sieve
	offer  func(to, position int32, score float64)
	held   []int32
	panels []kernel.PackedPanel
	chunk  []kernel.Pair
	labels [chunkRows]kernel.Label
	hits   []kernel.Hit
}

// NewJoiner returns a joiner that calls offer, which may lower limits.
func (s *Sieve) NewJoiner(offer func(to, position int32, score float64)) *Joiner {
	return &Joiner{Sieve: s, offer: offer, chunk: make([]kernel.Pair, chunkRows*s.pairs)}
}

// Hold makes positions, which it does not copy, one side of the joins that follow.
func (j *Joiner) Hold(positions []int32) {
	j.held = positions
	for len(j.panels)*Batch < len(positions) {
		j.panels = append(j.panels, kernel.PackedPanel{Axes: make([][Batch]kernel.Pair, j.pairs), Manhattan: j.tree.metric == metric.Manhattan})
	}
	for first := 0; first < len(positions); first += chunkRows {
		for i := range j.fetch(j.held[first:]) {
			panel, lane := &j.panels[(first+i)/Batch], uint(i)%Batch
			panel.HalfNorms[lane] = j.labels[i].HalfNorm
			for a, x := range j.chunk[i*j.pairs:][:len(panel.Axes)] {
				panel.Axes[a][lane] = x
			}
		}
	}
}

// fetch copies the first of positions into the chunk, and returns those.
func (j *Joiner) fetch(positions []int32) []int32 {
	positions = positions[:min(len(positions), chunkRows)]
	for i, position := range positions {
		j.labels[i] = kernel.Label{Limit: j.limit(position), HalfNorm: j.halfNorms[position]}
	}
	for i, position := range positions {
		copy(j.chunk[i*j.pairs:], j.packed(position))
	}
	return positions
}

// Among joins the held positions with one another.
func (j *Joiner) Among() { j.join(j.held, true) }

// With joins the held positions with others.
func (j *Joiner) With(others []int32) { j.join(others, false) }

// Contrast sets each key to the score of a position with a, less that with b. It
// lets go of the held positions.
func (j *Joiner) Contrast(keys []float64, positions []int32, a, b int32) {
	j.Hold([]int32{a, b})
	panel := &j.panels[0]
	panel.Limit[0] = float32(math.Inf(1))
	for first := 0; first < len(positions); first += chunkRows {
		count := len(j.fetch(positions[first:]))
		j.hits = panel.Sift(j.hits[:0], j.chunk, j.labels[:wholeSteps(count)])
		for i := range count {
			keys[first+i] = float64(j.hits[i].Squared[0] - j.hits[i].Squared[1])
		}
	}
}

func (j *Joiner) join(others []int32, same bool) {
	for first := 0; first < len(others); first += chunkRows {
		chunk := j.fetch(others[first:])
		for start := 0; start < len(j.held); start += Batch {
			if !same {
				j.sift(start, chunk, -len(chunk))
			} else if start+Batch > first { // a held row meets only those before it
				j.sift(start, chunk[:min(len(chunk), start+Batch-first)], first-start)
			}
		}
	}
}

// sift joins one panel with the chunk. Row i of the chunk meets only the lanes
// above i+offset.
func (j *Joiner) sift(start int, chunk []int32, offset int) {
	panel, members := &j.panels[start/Batch], j.held[start:min(len(j.held), start+Batch)]
	for lane := range panel.Limit {
		panel.Limit[lane] = j.limit(members[min(lane, len(members)-1)])
	}
	j.hits = panel.Sift(j.hits[:0], j.chunk, j.labels[:wholeSteps(len(chunk))])
	for h := 0; h < len(j.hits) && int(j.hits[h].Row) < len(chunk); h++ {
		hit := &j.hits[h]
		other, allowed := chunk[hit.Row], uint32(1<<len(members)-1)&^(1<<max(0, int(hit.Row)+offset+1)-1)
		for near := hit.Near & allowed; near != 0; near &= near - 1 {
			lane := bits.TrailingZeros32(near)
			member, score := members[lane], hit.Squared[lane]
			if score <= j.limit(member) {
				j.offer(member, other, float64(score))
			}
			if score <= j.limit(other) {
				j.offer(other, member, float64(score))
			}
		}
	}
}
