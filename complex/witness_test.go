package complex_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/metric"
)

// witnessed applies the definition to a set of the first m rows.
func witnessed(space metric.Space, m int, slack float64, set ...int32) bool {
	for row := range space.Len() {
		inside, outside := 0.0, math.Inf(1)
		for l := range m {
			if d := space.Distance(row, l); slices.Contains(set, int32(l)) {
				inside = max(inside, d)
			} else {
				outside = min(outside, d)
			}
		}
		if inside <= outside+slack {
			return true
		}
	}
	return false
}

func TestWitnessFollowsItsDefinition(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		data := make([]float64, 2*40)
		for i := range data {
			data[i] = float64(random.IntN(12)) // with ties and copies
		}
		points, _ := metric.NewFlat(data, 2)
		var space metric.Space = points
		if seed%2 == 0 {
			space, _ = metric.NewFunc(points.Len(), points.Distance)
		}
		m, slack := 1+random.IntN(14), 1.3*float64(seed%3)
		var landmarks []int32
		for l := range int32(m) {
			landmarks = append(landmarks, l)
		}
		c, err := complex.Witness{Slack: slack}.Build(t.Context(), space, landmarks)
		if err = errors.Join(err, c.Validate()); err != nil {
			t.Fatal(err)
		}
		has := func(set ...int32) bool { return witnessed(space, m, slack, set...) }
		for u := range int32(m) {
			for v := range u {
				if slices.Contains(c.Graph().Neighbors(int(u)), v) != has(u, v) {
					t.Fatalf("seed %d: edge %d %d should be %v", seed, u, v, has(u, v))
				}
				for w := range v {
					if want := has(u, v) && has(u, w) && has(v, w) && has(u, v, w); c.HasTriangle(u, v, w) != want {
						t.Fatalf("seed %d: triangle %d %d %d should be %v", seed, u, v, w, want)
					}
				}
			}
		}
	}
}

func TestWitnessRefusesBadInput(t *testing.T) {
	copies, _ := metric.NewFlat(make([]float64, 100), 1)
	for _, c := range []struct {
		space     metric.Space
		landmarks []int32
		slack     float64
		want      error
	}{
		{nil, []int32{0}, 0, metric.ErrEmpty},
		{copies, nil, 0, metric.ErrEmpty},
		{copies, []int32{100}, 0, metric.ErrRange},
		{copies, []int32{0}, math.NaN(), metric.ErrOption},
		{copies, make([]int32, 50), 0, metric.ErrTooLarge},
	} {
		if _, err := (complex.Witness{Slack: c.slack}).Build(t.Context(), c.space, c.landmarks); !errors.Is(err, c.want) {
			t.Errorf("got %v, want %v", err, c.want)
		}
	}
	// Here the lists fit, and the 1,140 triangles do not.
	if _, err := (complex.Witness{MemoryLimit: 30_000}).Build(t.Context(), copies, make([]int32, 20)); !errors.Is(err, metric.ErrTooLarge) || !strings.Contains(err.Error(), "simplices") {
		t.Errorf("got %v for too many simplices", err)
	}
}
