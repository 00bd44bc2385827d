package kernel

// A Pair is two consecutive coordinates.
type Pair = [2]int16

// MaxPacked bounds the Euclidean norm of a packed row. For Manhattan distances,
// it bounds twice each coordinate, and their sum must fit in 30 bits.
const MaxPacked = 1<<15 - 1

// A PackedPanel is a [Panel] in 16-bit integers, which is coarser and about
// twice as fast.
type PackedPanel struct {
	Axes      [][Width]Pair
	HalfNorms [Width]int32
	Limit     Lanes
	Manhattan bool
}

// A Label goes with a packed row.
type Label struct {
	Limit    float32
	HalfNorm int32
}

// HalfNorm returns half the squared norm of a row, rounded down.
func HalfNorm(row []Pair) int32 {
	var sum int32
	for _, x := range row {
		sum += dotPairs(x, x)
	}
	return sum / 2
}

func dotPairs(a, b Pair) int32 { return int32(a[0])*int32(b[0]) + int32(a[1])*int32(b[1]) }

func gapPairs(a, b Pair) int32 {
	x, y := int32(a[0])-int32(b[0]), int32(a[1])-int32(b[1])
	return max(x, -x) + max(y, -y)
}

// Sift appends a hit for each row whose distance from some point is within that
// point's limit or its own. There is one row for each label, numbered from 0.
// Squared Euclidean distances may be up to 2 too low.
func (p *PackedPanel) Sift(hits []Hit, rows []Pair, labels []Label) []Hit {
	dim, count := len(p.Axes), len(labels)
	rows = rows[:count*dim]
	if !useAVX2 {
		return p.sift(hits, rows, labels)
	}
	hits, free := reserve(hits, count)
	if p.Manhattan {
		return commit(hits, packedManhattanAVX2(&p.Axes[0], &p.Limit, &p.HalfNorms, dim, &rows[0], &labels[0].Limit, count, 0, free))
	}
	return commit(hits, packedEuclideanAVX2(&p.Axes[0], &p.Limit, &p.HalfNorms, dim, &rows[0], &labels[0].Limit, count, 0, free))
}

func (p *PackedPanel) sift(hits []Hit, rows []Pair, labels []Label) []Hit {
	dim := len(p.Axes)
	for r, label := range labels {
		hit := Hit{Row: int32(r)}
		for lane := 0; lane < Width; lane += 4 {
			for i, sum := range p.sumFour(lane, rows[r*dim:][:dim]) {
				if p.Manhattan {
					hit.Squared[lane+i] = float32(sum) * float32(sum)
				} else {
					hit.Squared[lane+i] = 2 * float32(label.HalfNorm-sum+p.HalfNorms[lane+i])
				}
			}
		}
		hits = appendIfNear(hits, &hit, &p.Limit, label.Limit)
	}
	return hits
}

// sumFour returns the Manhattan distances or the dot products of row with four
// points, whose sums stay in registers.
func (p *PackedPanel) sumFour(lane int, row []Pair) [4]int32 {
	var s0, s1, s2, s3 int32
	axes := p.Axes[:len(row)]
	if p.Manhattan {
		for a, x := range row {
			q := (*[4]Pair)(axes[a][lane:])
			s0, s1, s2, s3 = s0+gapPairs(q[0], x), s1+gapPairs(q[1], x), s2+gapPairs(q[2], x), s3+gapPairs(q[3], x)
		}
	} else {
		for a, x := range row {
			q := (*[4]Pair)(axes[a][lane:])
			s0, s1, s2, s3 = s0+dotPairs(q[0], x), s1+dotPairs(q[1], x), s2+dotPairs(q[2], x), s3+dotPairs(q[3], x)
		}
	}
	return [4]int32{s0, s1, s2, s3}
}
