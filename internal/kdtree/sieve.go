package kdtree

import (
	"math"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/skeleton/skeleton/internal/kernel"
)

// A Sieve gives each of the tree's rows a reach, at first unbounded, and finds
// among given pairs those where one row reaches the other. It is for data in
// which boxes rule little out. It is safe for concurrent use.
type Sieve struct {
	tree   *Tree
	blurs  []float64
	limits []atomic.Uint32 // float32
}

// NewSieve returns a sieve for the tree's rows.
func (t *Tree) NewSieve() *Sieve {
	n := len(t.rows)
	s := &Sieve{t, make([]float64, n), make([]atomic.Uint32, n)}
	for row := range int32(n) {
		s.blurs[row] = t.blur(t.point(row))
		s.SetReach(row, math.Inf(1))
	}
	return s
}

// SetReach sets how far a row looks.
func (s *Sieve) SetReach(row int32, distance float64) {
	s.limits[row].Store(math.Float32bits(s.tree.limit(distance, s.blurs[row])))
}

func (s *Sieve) limit(row int32) float32 { return math.Float32frombits(s.limits[row].Load()) }

func (s *Sieve) sketched(row int32) []float32 {
	dim := s.tree.dim
	return s.tree.sketch.rows[int(s.tree.positions[row])*dim:][:dim]
}

// A Joiner visits pairs that pass a sieve, and maybe a few more. Each goroutine
// needs its own.
type Joiner struct {
	*Sieve
	visit  func(i, j int32, distance float64)
	held   []int32
	panels []kernel.Panel
	rows   []float32
	hits   []kernel.Hit
}

// NewJoiner returns a joiner that calls visit, which may change reaches.
func (s *Sieve) NewJoiner(visit func(i, j int32, distance float64)) *Joiner {
	return &Joiner{Sieve: s, visit: visit, rows: make([]float32, maxLeafSize*s.tree.dim)}
}

// Hold makes rows, which it does not copy, one side of the joins that follow.
func (j *Joiner) Hold(rows []int32) {
	j.held = rows
	for i, row := range rows {
		if i/Batch == len(j.panels) {
			j.panels = append(j.panels, j.tree.newPanel())
		}
		coordinates := j.sketched(row)
		axes, lane := j.panels[i/Batch].Axes[:len(coordinates)], uint(i)%Batch
		for a, x := range coordinates {
			axes[a][lane] = x
		}
	}
}

// Among joins the held rows with one another.
func (j *Joiner) Among() { j.join(j.held, true) }

// With joins the held rows with others.
func (j *Joiner) With(others []int32) { j.join(others, false) }

func (j *Joiner) join(others []int32, same bool) {
	first := 0
	for chunk := range slices.Chunk(others, maxLeafSize) {
		var limits [maxLeafSize]float32
		for i, row := range chunk {
			copy(j.rows[i*j.tree.dim:], j.sketched(row))
			limits[i] = j.limit(row)
		}
		for start := 0; start < len(j.held); start += Batch {
			count := len(chunk)
			if same { // each pair once: a held row meets only those before it
				count = min(count, start+Batch-first)
			}
			if count <= 0 {
				continue
			}
			panel, members := &j.panels[start/Batch], j.held[start:min(len(j.held), start+Batch)]
			for lane, row := range members {
				panel.Limit[lane] = j.limit(row)
			}
			j.hits = panel.Sift(j.hits[:0], j.rows, limits[:wholeSteps(count)], 0)
			for h := range j.hits {
				hit := &j.hits[h]
				if int(hit.Row) >= count {
					break
				}
				if same {
					hit.Near &^= 1<<max(0, first+int(hit.Row)+1-start) - 1
				}
				j.measure(hit, members, chunk[hit.Row])
			}
		}
		first += len(chunk)
	}
}

func (j *Joiner) measure(hit *kernel.Hit, members []int32, row int32) {
	t := j.tree
	for near := hit.Near & (1<<len(members) - 1); near != 0; near &= near - 1 {
		lane := bits.TrailingZeros32(near)
		// Reaches may have shrunk since the sift.
		if member, squared := members[lane], hit.Squared[lane]; squared <= j.limit(member) || squared <= j.limit(row) {
			j.visit(member, row, t.distance(t.point(member), t.point(row)))
		}
	}
}
