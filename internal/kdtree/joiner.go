package kdtree

import (
	"math/bits"

	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/metric"
)

// chunkRows is how many rows a joiner brings into cache at once.
const chunkRows = 64

// A Joiner visits pairs that pass a sieve, and maybe a few more. Each goroutine
// needs its own.
type Joiner struct {
	*Sieve
	visit  func(i, j int32, distance float64)
	held   []int32 // positions, like others
	others []int32
	panels []kernel.PackedPanel
	chunk  []kernel.Pair
	labels [chunkRows]kernel.Label
	hits   []kernel.Hit
}

// NewJoiner returns a joiner that calls visit, which may change reaches.
func (s *Sieve) NewJoiner(visit func(i, j int32, distance float64)) *Joiner {
	return &Joiner{Sieve: s, visit: visit, chunk: make([]kernel.Pair, chunkRows*s.pairs)}
}

func (j *Joiner) locate(positions, rows []int32) []int32 {
	positions = positions[:0]
	for _, row := range rows {
		positions = append(positions, j.tree.positions[row])
	}
	return positions
}

// Hold makes rows one side of the joins that follow.
func (j *Joiner) Hold(rows []int32) {
	j.held = j.locate(j.held, rows)
	for len(j.panels)*Batch < len(rows) {
		j.panels = append(j.panels, kernel.PackedPanel{Axes: make([][Batch]kernel.Pair, j.pairs), Manhattan: j.tree.metric == metric.Manhattan})
	}
	for first := 0; first < len(rows); first += chunkRows {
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

// Among joins the held rows with one another.
func (j *Joiner) Among() { j.join(j.held, true) }

// With joins the held rows with others.
func (j *Joiner) With(others []int32) {
	j.others = j.locate(j.others, others)
	j.join(j.others, false)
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
	t, panel, members := j.tree, &j.panels[start/Batch], j.held[start:min(len(j.held), start+Batch)]
	for lane := range panel.Limit {
		panel.Limit[lane] = j.limit(members[min(lane, len(members)-1)])
	}
	j.hits = panel.Sift(j.hits[:0], j.chunk, j.labels[:wholeSteps(len(chunk))])
	for h := 0; h < len(j.hits) && int(j.hits[h].Row) < len(chunk); h++ {
		hit := &j.hits[h]
		other, allowed := chunk[hit.Row], uint32(1<<len(members)-1)&^(1<<max(0, int(hit.Row)+offset+1)-1)
		for near := hit.Near & allowed; near != 0; near &= near - 1 {
			lane := bits.TrailingZeros32(near)
			// Reaches may have shrunk since the sift.
			if member, squared := members[lane], hit.Squared[lane]; squared <= j.limit(member) || squared <= j.limit(other) {
				j.visit(t.rows[member], t.rows[other], t.distance(t.at(member), t.at(other)))
			}
		}
	}
}
