package neighbors

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/skeleton/skeleton/metric"
)

// byDescent takes the way that is otherwise chosen only for large inputs.
func byDescent(ctx context.Context, space metric.Space, k int, opts ...Option) *Lists {
	w := must(newConfig(opts).chooseWay(ctx, space, k))
	w.widths = []int{narrowest}
	return must(w.lists(ctx))
}

func recallOf(got, exact *Lists) float64 {
	found := 0
	for e, d := range got.Distance {
		found += oneIf(d <= exact.furthest(int32(e/got.K)))
	}
	return float64(found) / float64(len(got.Distance))
}

func TestDescentIsNearlyExactAndRepeatable(t *testing.T) {
	const k = 14
	p := draw(gaussian, 1, 1500, 12)
	exact := must(Nearest(t.Context(), p, k))
	for name, space := range map[string]metric.Space{"points": p, "a function": asFunc(p)} {
		got := byDescent(t.Context(), space, k, WithSeed(3))
		// A recall of 1 would mean that the descent was rejected.
		if recall := recallOf(got, exact); recall < leastRecall || recall == 1 {
			t.Errorf("%s: the recall is %v", name, recall)
		}
		for i := range got.Len() {
			previous := Neighbor{-1, 0}
			for _, n := range listOf(got, i) {
				if n.Row == i || n == previous || n.Distance < previous.Distance || n.Distance != p.Distance(i, n.Row) {
					t.Fatalf("%s: row %d lists %v", name, i, listOf(got, i))
				}
				previous = n
			}
		}
		checkSame(t, "one worker", byDescent(t.Context(), space, k, WithSeed(3), WithWorkers(1)), got)
	}
}

func TestAPoorDescentGivesWayToAnExactSearch(t *testing.T) {
	random, upper := rand.New(rand.NewPCG(1, 1)), make([]float64, 1000*999/2)
	for i := range upper {
		upper[i] = random.Float64()
	}
	m := must(metric.NewCondensed(upper))
	checkLists(t, m, byDescent(t.Context(), m, 10), 10, 50)
	// The sieve cannot see inside such islands.
	p := draw(shapes["islands"], 1, 1500, 4)
	checkLists(t, p, byDescent(t.Context(), p, 10), 10, 50)
}

func TestTheWayFitsTheData(t *testing.T) {
	plan := func(space metric.Space, opts ...Option) *way {
		return must(newConfig(opts).chooseWay(t.Context(), space, 10))
	}
	if w := plan(draw(curve, 1, 6000, 64), WithApproximation()); !w.byTree || len(w.widths) > 0 {
		t.Error("a thin cloud is not searched by its tree")
	}
	if plan(draw(gaussian, 1, 12000, 100)).byTree {
		t.Error("a full-rank cloud is searched by its tree")
	}
	large := must(metric.NewFunc(100_000, func(i, j int) float64 { return math.Abs(float64(i - j)) }))
	if len(plan(large).widths) > 0 || len(plan(large, WithApproximation()).widths) == 0 {
		t.Error("a large function is not approximated exactly when that is allowed")
	}
}
