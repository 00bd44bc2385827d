package sample

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/metric"
)

// forNetClouds runs test on small clouds in every metric, some with many ties,
// some sorted, and some with constant columns.
func forNetClouds(t *testing.T, test func(random *rand.Rand, p *metric.Points, asFunc metric.Space)) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := 0; trial < 150 && !t.Failed(); trial++ {
		n, dim := 1+random.IntN(300), []int{1, 2, 2, 3, 20}[random.IntN(5)]
		data := make([]float64, n*dim)
		for i := range data {
			data[i] = []float64{random.NormFloat64(), float64(1 + random.IntN(6)), 1 + float64(i%dim%2*i)/99}[trial%3]
		}
		p, err := metric.NewFlat(data, dim)
		if err != nil {
			t.Fatal(err)
		}
		if other, err := p.WithMetric(metric.Metric(random.IntN(4))); err == nil {
			p = other
		}
		asFunc, _ := metric.NewFunc(n, p.Distance)
		test(random, p, asFunc)
	}
}

// nearestCentre returns the number of the first nearest centre, and its distance.
func nearestCentre(space metric.Space, centres []int32, row int) (int, float64) {
	best, least := -1, math.Inf(1)
	for number, centre := range centres {
		if d := space.Distance(int(centre), row); d < least {
			best, least = number, d
		}
	}
	return best, least
}

func TestNetsMatchTheGreedyRule(t *testing.T) {
	forNetClouds(t, func(random *rand.Rand, p *metric.Points, asFunc metric.Space) {
		r := p.Distance(0, random.IntN(p.Len())) / float64(1+random.IntN(12))
		growing, _ := NewGrowingNet(r, p.Metric())
		var want []int32
		for row := range p.Len() {
			nearest, d := nearestCentre(p, want, row)
			if d > r {
				nearest, want = len(want), append(want, int32(row))
			}
			if centre, added, err := growing.Add(p.Row(row)); centre != nearest || added != (d > r) || err != nil {
				t.Fatalf("row %d goes to centre %d, want %d; added %v, error %v", row, centre, nearest, added, err)
			}
		}
		if centres, _ := growing.Centres(); !slices.Equal(centres.Flat(), p.Subset(want).Flat()) || centres.Metric() != p.Metric() {
			t.Error("the growing net has other centres")
		}
		for _, space := range []metric.Space{p, asFunc} {
			centres, centreOf, err := Net(t.Context(), space, r)
			if err != nil || !slices.Equal(centres, want) {
				t.Fatalf("centres are %v, want %v; error %v", centres, want, err)
			}
			for row := range p.Len() {
				if nearest, _ := nearestCentre(p, want, row); int(centreOf[row]) != nearest {
					t.Fatalf("row %d belongs to centre %d, want %d", row, centreOf[row], nearest)
				}
			}
		}
	})
}

func TestNetAndLandmarksRefuseBadInput(t *testing.T) {
	line, _ := metric.NewFlat([]float64{0, 1, 2}, 1)
	broken, _ := metric.NewFunc(3, func(_, _ int) float64 { return math.NaN() })
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx   context.Context
		space metric.Space
		size  int
		want  error
	}{
		{t.Context(), nil, 1, metric.ErrEmpty},
		{t.Context(), line, -1, metric.ErrOption},
		{t.Context(), broken, 2, metric.ErrNotFinite},
		{cancelled, line, 2, context.Canceled},
	} {
		_, _, netErr := Net(c.ctx, c.space, float64(c.size))
		_, _, landmarksErr := Landmarks(c.ctx, c.space, c.size)
		if !errors.Is(netErr, c.want) || !errors.Is(landmarksErr, c.want) {
			t.Errorf("errors are %v and %v, want %v", netErr, landmarksErr, c.want)
		}
	}
}

func TestGrowingNetSurvivesBadPoints(t *testing.T) {
	if _, err := NewGrowingNet(1, 99); !errors.Is(err, metric.ErrOption) {
		t.Errorf("an unknown metric gives %v", err)
	}
	var net GrowingNet
	if _, err := net.Centres(); !errors.Is(err, metric.ErrEmpty) {
		t.Errorf("an empty net gives %v", err)
	}
	for _, c := range []struct {
		point []float64
		want  error
	}{{nil, metric.ErrShape}, {[]float64{1, 2}, nil}, {[]float64{1}, metric.ErrShape}, {[]float64{1, math.NaN()}, metric.ErrNotFinite}, {[]float64{1, 2}, nil}} {
		if _, _, err := net.Add(c.point); !errors.Is(err, c.want) {
			t.Errorf("adding %v gives %v, want %v", c.point, err, c.want)
		}
	}
	if net.Len() != 1 {
		t.Errorf("the net has %d centres, want 1", net.Len())
	}
}

func benchmarkCube(n int) *metric.Points {
	random, data := rand.New(rand.NewPCG(1, 1)), make([]float64, 3*n)
	for i := range data {
		data[i] = random.Float64()
	}
	p, _ := metric.NewFlat(data, 3)
	return p
}

func BenchmarkNet(b *testing.B) {
	p := benchmarkCube(100_000)
	for b.Loop() {
		if _, _, err := Net(b.Context(), p, 0.05); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkGrowingNetSorted(b *testing.B) {
	for b.Loop() {
		net, _ := NewGrowingNet(1.5, metric.Euclidean)
		for i := range 100_000 {
			if _, _, err := net.Add([]float64{7, float64(i), 0}); err != nil {
				b.Fatal(err)
			}
		}
	}
}
