package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// Small whole numbers make every sum exact, so the twins must agree to the bit.
func wholeNumbers[F float32 | float64](random *rand.Rand, n int) []F {
	values := make([]F, n)
	for i := range values {
		values[i] = F(random.IntN(41) - 20)
	}
	return values
}

func TestVectorTwinsAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := range 70 {
		a, b := wholeNumbers[float64](random, n), wholeNumbers[float64](random, n+2)
		if got, want := SquaredDistance(a, b), squaredDistance(a, b); got != want {
			t.Errorf("SquaredDistance of %d values is %v, want %v", n, got, want)
		}
		if got, want := Dot(a, b), dot(a, b); got != want {
			t.Errorf("Dot of %d values is %v, want %v", n, got, want)
		}
		want := slices.Clone(b)
		addScaled(want[1:n+1], -1.5, a)
		if AddScaled(b[1:n+1], -1.5, a); !slices.Equal(b, want) {
			t.Errorf("AddScaled of %d values gives %v, want %v", n, b, want)
		}
	}
}

func TestRankMatchesSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := range 5*Width + 1 {
		var keys, fast, portable [5 * Width]int32
		for i := range keys {
			keys[i] = int32(random.Uint32())
		}
		Rank(fast[:], keys[:n])
		rank(portable[:], keys[:n])
		sorted := slices.Sorted(slices.Values(keys[:n]))
		for i, key := range keys[:n] {
			if sorted[fast[i]] != key || fast[i] != portable[i] {
				t.Fatalf("ranks of %v are %v and %v", keys[:n], fast[:n], portable[:n])
			}
		}
	}
}

func TestUnreturnedTwinsAgree(t *testing.T) {
	const n = 60
	random := rand.New(rand.NewPCG(1, 6))
	for k := 1; k < 40; k++ {
		lists := make([]int32, n*k+ListPadding)
		for i := range lists {
			lists[i] = random.Int32N(n)
		}
		for i := range int32(n) {
			if got, want := AppendUnreturned([]int32{9}, lists, k, i), appendUnreturned([]int32{9}, lists, k, i); !slices.Equal(got, want) {
				t.Fatalf("k = %d, list %d: got %v, want %v", k, i, got, want)
			}
		}
	}
}

func randomPanel(random *rand.Rand, dim int, manhattan bool) *Panel {
	p := &Panel{Manhattan: manhattan}
	for range dim {
		p.Axes = append(p.Axes, Lanes(wholeNumbers[float32](random, Width)))
	}
	for lane := range p.Limit {
		p.Limit[lane] = float32(random.IntN(20 * dim * dim))
	}
	return p
}

func TestPanelTwinsAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	kept, dropped, reached := 0, 0, map[int]bool{}
	for trial := range 400 {
		dim, count := 1+random.IntN(20), Step*(1+random.IntN(6))
		p := randomPanel(random, dim, trial%2 == 0)
		rows := wholeNumbers[float32](random, count*dim)
		rows[0] = float32(math.NaN())
		got, want := p.Sift([]Hit{{}}, rows, count, 7), p.sift([]Hit{{}}, rows, count, 7)
		if !slices.Equal(got, want) {
			t.Fatalf("hits are %v, want %v", got, want)
		}
		kept, dropped = kept+len(got)-1, dropped+count-len(got)

		box := wholeNumbers[float32](random, 2*dim)
		for a := range dim {
			box[2*a+1] = box[2*a] + float32(random.IntN(4))
		}
		lane := p.FirstToReach(box)
		if want := p.firstToReach(box); lane != want {
			t.Fatalf("lane %d reaches the box, want %d", lane, want)
		}
		reached[lane] = true
	}
	if kept < 100 || dropped < 100 || len(reached) != Width+1 {
		t.Errorf("weak cases: %d rows kept, %d dropped, %d outcomes of a box", kept, dropped, len(reached))
	}
}

func TestPackedTwinsAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 7))
	kept, dropped := 0, 0
	for trial := range 400 {
		dim, count := 1+random.IntN(12), Step*(1+random.IntN(6))
		p := &PackedPanel{Axes: make([][Width]Pair, dim), Manhattan: trial%2 == 0}
		// Rows have the largest size allowed, so that an overflow would show.
		size := int16(MaxPacked / math.Sqrt(float64(2*dim)))
		if p.Manhattan {
			size = MaxPacked / 2
		}
		rows, labels := make([]Pair, (count+Width)*dim), make([]Label, count+Width)
		for i := range rows {
			rows[i] = Pair{size * int16(1-2*random.IntN(2)), size * int16(1-2*random.IntN(2))}
		}
		for r := range labels {
			labels[r] = Label{2e9 * random.Float32(), HalfNorm(rows[r*dim:][:dim])}
		}
		for lane := range Width {
			p.Limit[lane], p.HalfNorms[lane] = labels[count+lane].Limit, labels[count+lane].HalfNorm
			for a := range dim {
				p.Axes[a][lane] = rows[(count+lane)*dim+a]
			}
		}
		got, want := p.Sift(nil, rows, labels[:count]), p.sift(nil, rows, labels[:count])
		if !slices.Equal(got, want) {
			t.Fatalf("hits are %v, want %v", got, want)
		}
		for _, hit := range got {
			if least := slices.Min(hit.Squared[:]); least < -2 {
				t.Fatalf("a squared distance is %v", least)
			}
		}
		kept, dropped = kept+len(got), dropped+count-len(got)
	}
	if kept < 100 || dropped < 100 {
		t.Errorf("weak cases: %d rows kept, %d dropped", kept, dropped)
	}
}

func TestPodiumMatchesSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	for k := 1; k < 20; k++ {
		fast, portable := NewPodium(k), NewPodium(k)
		fast.Grow, fast.Pad[3], portable.Grow, portable.Pad[3] = 2, 5, 2, 5
		fast.Reset()
		portable.Reset()
		var hits []Hit
		var limit, portableLimit Lanes
		for len(hits) < 60 {
			first := len(hits)
			for range 1 + random.IntN(9) {
				hit := Hit{Row: int32(len(hits))}
				for lane := range Width {
					hit.Squared[lane] = float32(random.IntN(100))
				}
				hits = append(hits, hit)
			}
			hits = fast.Keep(hits, first, &limit)
			portable.keep(hits, first, &portableLimit)
		}
		if !slices.Equal(fast.slots, portable.slots) || limit != portableLimit {
			t.Fatalf("k = %d: the twins differ", k)
		}
		sorted := slices.SortedStableFunc(slices.Values(hits), func(a, b Hit) int { return int(a.Squared[3] - b.Squared[3]) })
		var within []int32
		for _, hit := range sorted {
			if hit.Squared[3] <= sorted[k-1].Squared[3] {
				within = append(within, hit.Row)
			}
		}
		if got := fast.Rows(nil, hits, 3, sorted[k-1].Squared[3]); !slices.Equal(got, within) {
			t.Fatalf("k = %d: rows are %v, want %v", k, got, within)
		}
		want := 2*math.Sqrt(float64(sorted[k-1].Squared[3])) + 5
		if got := math.Sqrt(float64(limit[3])); got < want || got > 1.001*want {
			t.Errorf("k = %d: the limit is %v², want %v²", k, got, want)
		}
	}
}

func BenchmarkSquaredDistance(b *testing.B) {
	for _, dim := range []int{2, 3, 8, 13, 64, 784} {
		x, y := make([]float64, dim), make([]float64, dim)
		b.Run(fmt.Sprint(dim), func(b *testing.B) {
			for b.Loop() {
				SquaredDistance(x, y)
			}
		})
	}
}

func BenchmarkSift(b *testing.B) {
	for _, dim := range []int{3, 13, 128} {
		random := rand.New(rand.NewPCG(1, 5))
		p, rows := randomPanel(random, dim, false), wholeNumbers[float32](random, 64*dim)
		var hits []Hit
		b.Run(fmt.Sprint(dim), func(b *testing.B) {
			for b.Loop() {
				hits = p.Sift(hits[:0], rows, 64, 0)
			}
		})
	}
}

func BenchmarkPackedSift(b *testing.B) {
	const pairs = 64
	p, rows, labels := &PackedPanel{Axes: make([][Width]Pair, pairs)}, make([]Pair, 64*pairs), make([]Label, 64)
	var hits []Hit
	for b.Loop() {
		hits = p.Sift(hits[:0], rows, labels)
	}
}
