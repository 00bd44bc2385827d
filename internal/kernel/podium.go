package kernel

import (
	"math"
	"math/bits"
	"slices"
)

// hitsPerSlot sets how many hits a podium can tell apart. A search that meets
// rows in random order makes about Width*ln(rows) for each slot.
const hitsPerSlot = 256

// vacant marks an empty slot. It has the bits of math.MaxFloat32.
const vacant = 0x7f7fffff

// A Podium keeps, for each point of a panel, its k nearest hits and a runner-up.
//
// A slot holds a squared distance whose lowest bits are replaced by the number of
// the hit, so that all lanes are kept sorted by integer min and max alone.
type Podium struct {
	// A point's limit is (Grow*d + Pad)², where d is its k-th least distance.
	Grow float32
	Pad  Lanes

	slots   [][Width]uint32
	tagMask uint32
}

// NewPodium returns a podium for the k nearest hits. Call Reset before using it.
func NewPodium(k int) Podium {
	return Podium{slots: make([][Width]uint32, k+1), tagMask: 1<<bits.Len(uint(hitsPerSlot*(k+1)-1)) - 1}
}

// Capacity returns the most hits that may be passed to Keep.
func (p *Podium) Capacity() int { return int(p.tagMask) + 1 }

// Reset forgets all hits.
func (p *Podium) Reset() {
	for lane := range Width {
		p.slots[0][lane] = vacant
	}
	for slot := range p.slots {
		p.slots[slot] = p.slots[0]
	}
}

// Rows returns, in the storage of rows, the row of every hit within one point's
// limit. The first k are in order of distance, but for rounding. At least k hits
// must have been kept.
func (p *Podium) Rows(rows []int32, hits []Hit, lane int, limit float32) []int32 {
	k := len(p.slots) - 1
	rows = slices.Grow(rows[:0], k)[:k]
	for slot := range rows {
		rows[slot] = hits[p.slots[slot][uint(lane)%Width]&p.tagMask].Row
	}
	runnerUp := p.slots[k][lane]
	if runnerUp == vacant || math.Float32frombits(runnerUp&^p.tagMask) > limit {
		return rows
	}
	for h := range hits {
		if squared := hits[h].Squared[lane]; squared <= limit && p.key(squared, h) >= runnerUp {
			rows = append(rows, hits[h].Row)
		}
	}
	return rows
}

func (p *Podium) key(squared float32, hit int) uint32 {
	return math.Float32bits(squared)&^p.tagMask | uint32(hit)
}

// Keep takes in hits[first:], which is not empty, and sets limit. It returns
// hits, whose spare capacity it may use and extend.
func (p *Podium) Keep(hits []Hit, first int, limit *Lanes) []Hit {
	if !useAVX2 {
		p.keep(hits, first, limit)
		return hits
	}
	hits = slices.Grow(hits, Step-1)
	keepAVX2(&p.slots[0], len(p.slots), &hits[first].Squared[0], len(hits)-first, first, p.tagMask, limit, &p.Pad, p.Grow)
	return hits
}

func (p *Podium) keep(hits []Hit, first int, limit *Lanes) {
	slots, k := p.slots, len(p.slots)-1
	for lane := range Width {
		for h := first; h < len(hits); h++ {
			key := p.key(hits[h].Squared[lane], h)
			if key >= slots[k][lane] {
				continue
			}
			slot := k
			for ; slot > 0 && key < slots[slot-1][lane]; slot-- {
				slots[slot][lane] = slots[slot-1][lane]
			}
			slots[slot][lane] = key
		}
		kth := math.Float32frombits(slots[k-1][lane] | p.tagMask)
		reach := p.Grow*float32(math.Sqrt(float64(kth))) + p.Pad[lane]
		limit[lane] = reach * reach
	}
}
