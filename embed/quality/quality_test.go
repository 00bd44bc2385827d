package quality

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/skeleton/skeleton/metric"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func near(t rapid.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

// tabulate returns n points whose coordinates come from f.
func tabulate(n, dim int, f func(i, axis int) float64) *metric.Points {
	data := make([]float64, n*dim)
	for at := range data {
		data[at] = f(at/dim, at%dim)
	}
	return must(metric.NewFlat(data, dim))
}

// shadow returns random points and their first two coordinates.
func shadow(n, dim int) (input, output *metric.Points) {
	random := rand.New(rand.NewPCG(1, 1))
	input = tabulate(n, dim, func(int, int) float64 { return random.NormFloat64() })
	return input, tabulate(n, 2, func(i, axis int) float64 { return input.Row(i)[axis] })
}

// naiveRanks gives the rank of each row as seen from row i, which has rank 0.
func naiveRanks(space metric.Space, i int) []int {
	var order []int
	for j := range space.Len() {
		if j != i {
			order = append(order, j)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(space.Distance(i, a), space.Distance(i, b)) })
	ranks := make([]int, space.Len())
	for at, j := range order {
		ranks[j] = at + 1
	}
	return ranks
}

func TestRankMeasuresMatchSorting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(3, 80).Draw(t, "n")
		k := rapid.IntRange(1, n-2).Draw(t, "k")
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		tied := func(int, int) float64 { return float64(random.IntN(5)) }
		var input, output metric.Space = tabulate(n, 3, tied), tabulate(n, 2, tied)
		if rapid.Bool().Draw(t, "opaque") {
			input = must(metric.NewFunc(n, input.Distance))
		}
		counts := make([][]int64, k)
		for a := range counts {
			counts[a] = make([]int64, k)
		}
		var intrusion, extrusion, kept float64
		for i := range n {
			out := naiveRanks(output, i)
			for j, a := range naiveRanks(input, i) {
				switch b := out[j]; {
				case j == i:
				case a <= k && b <= k:
					counts[a-1][b-1]++
					kept++
				case b <= k:
					intrusion += float64(a - k)
				case a <= k:
					extrusion += float64(b - k)
				}
			}
		}
		worst := float64(n*k*(2*n-3*k-1)) / 2
		if 2*k >= n {
			worst = float64(n*(n-k)*(n-k-1)) / 2
		}
		s, m := must(Ranks(t.Context(), input, output, k)), must(CoRanking(t.Context(), input, output, k))
		near(t, "trustworthiness", s.Trustworthiness, 1-intrusion/worst, 1e-12)
		near(t, "continuity", s.Continuity, 1-extrusion/worst, 1e-12)
		near(t, "overlap", s.Overlap, kept/float64(n*k), 1e-12)
		near(t, "Q_NX", m.QNX[k-1], s.Overlap, 1e-12)
		if !reflect.DeepEqual(m.Counts, counts) {
			t.Errorf("counts are %v, want %v", m.Counts, counts)
		}
		for _, score := range slices.Concat(s.RowTrustworthiness, s.RowContinuity, s.Tears, s.FalseNeighbors) {
			near(t, "a row's score", score, 0.5, 0.5+1e-12)
		}
	})
}

// naiveLogChances finds by bisection the Gaussian of a given perplexity about row i.
func naiveLogChances(space metric.Space, i int, perplexity float64) (logs []float64) {
	low, high := -30.0, 30.0
	for range 60 {
		logs = logs[:0]
		for j := range space.Len() {
			if d := space.Distance(i, j); j != i {
				logs = append(logs, -math.Exp((low+high)/2)*d*d)
			}
		}
		floats.AddConst(-floats.LogSumExp(logs), logs)
		entropy := 0.0
		for _, x := range logs {
			entropy -= math.Exp(x) * x
		}
		if entropy > math.Log(perplexity) {
			low = (low + high) / 2
		} else {
			high = (low + high) / 2
		}
	}
	return logs
}

func TestRetrievalMatchesItsDefinition(t *testing.T) {
	const n, k = 120, 4
	for _, dim := range []int{3, 40} {
		input, output := shadow(n, dim)
		var want RetrievalLoss
		for i := range n {
			p, q := naiveLogChances(input, i, k), naiveLogChances(output, i, k)
			for j := range p {
				want.Recall += math.Exp(p[j]) * (p[j] - q[j]) / n
				want.Precision += math.Exp(q[j]) * (q[j] - p[j]) / n
			}
		}
		got := must(Retrieval(t.Context(), input, output, k))
		near(t, "recall", got.Recall/want.Recall, 1, 1e-5)
		near(t, "precision", got.Precision/want.Precision, 1, 1e-5)
	}
}

func TestSummaryAgreesWithEachMeasure(t *testing.T) {
	ctx, sample := t.Context(), WithSample(40)
	input, output := shadow(150, 5)
	ranks := must(Ranks(ctx, input, output, 7, sample))
	want := &Summary{
		150, 40, 7, ranks.Trustworthiness, ranks.Continuity, ranks.Overlap, must(Stress(ctx, input, output, sample)),
		must(Retrieval(ctx, input, output, 7, sample)), must(CoRanking(ctx, input, output, 100, sample)).QNX,
	}
	if got := must(Summarize(ctx, input, output, 7, sample)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestScaledCopyIsPerfect(t *testing.T) {
	input, _ := shadow(200, 3)
	output := tabulate(200, 3, func(i, axis int) float64 { return 4 * input.Row(i)[axis] })
	s := must(Summarize(t.Context(), input, output, 10))
	near(t, "scores", min(s.Trustworthiness, s.Continuity, s.Overlap, floats.Min(s.QNX)), 1, 0)
	near(t, "losses", s.Precision+s.Recall+s.ScaledStress, 0, 1e-6)
	near(t, "stress", s.Stress, 3, 1e-12)
	near(t, "scale", s.Scale, 0.25, 1e-12)
	near(t, "retained variance", s.RetainedVariance, 16, 1e-12)
	near(t, "area", must(CoRanking(t.Context(), input, output, 999)).Area, 1, 1e-12)
	strain := must(Distortion(t.Context(), input, output, 10))
	near(t, "strain", floats.Max(strain.Compression)+floats.Max(strain.Stretching), 0, 1e-12)
}

func TestFaultsAreToldApartAndLocated(t *testing.T) {
	const n = 200
	angle := func(i int) float64 { return 2 * math.Pi * (float64(i) + 0.1*math.Sin(float64(i))) / n }
	circle := tabulate(n, 2, func(i, axis int) float64 { return math.Cos(angle(i) - float64(axis)*math.Pi/2) })
	cut := tabulate(n, 1, func(i, _ int) float64 { return angle(i) })
	s, strain := must(Ranks(t.Context(), circle, cut, 6)), must(Distortion(t.Context(), circle, cut, 6))
	if s.Tears[0] < 0.45 || s.Tears[n/2] != 0 || strain.Stretching[0] < 0.9 || strain.Stretching[n/2] != 0 {
		t.Errorf("at the cut and opposite it, tears are %v and %v, and stretching %v and %v", s.Tears[0], s.Tears[n/2], strain.Stretching[0], strain.Stretching[n/2])
	}
	if loss := must(Retrieval(t.Context(), circle, cut, 6)); loss.Recall < 10*loss.Precision {
		t.Errorf("a cut circle loses %+v, want mostly recall", loss)
	}
	flat := tabulate(n, 1, func(i, _ int) float64 { return circle.Row(i)[0] })
	s, strain = must(Ranks(t.Context(), circle, flat, 6)), must(Distortion(t.Context(), circle, flat, 6))
	if s.FalseNeighbors[n/4] < 0.4 || strain.Compression[n/4] < 0.9 || s.Trustworthiness > s.Continuity-0.1 {
		t.Errorf("a flattened circle has false neighbours %v, compression %v and trustworthiness %v", s.FalseNeighbors[n/4], strain.Compression[n/4], s.Trustworthiness)
	}
}

func TestSampleEstimates(t *testing.T) {
	input, output := shadow(800, 4)
	all, some := must(Ranks(t.Context(), input, output, 8)), must(Ranks(t.Context(), input, output, 8, WithSample(200)))
	near(t, "rows", float64(len(some.Rows)), 200, 0)
	near(t, "estimate", some.Trustworthiness, all.Trustworthiness, 0.02)
	for i, row := range some.Rows {
		near(t, "a sampled row's score", some.Tears[i], all.Tears[row], 0)
	}
}

func TestWorkersDoNotMatter(t *testing.T) {
	input, output := shadow(150, 5)
	one, many := must(Summarize(t.Context(), input, output, 7, WithWorkers(1))), must(Summarize(t.Context(), input, output, 7))
	if !reflect.DeepEqual(one, many) {
		t.Errorf("one worker gives %+v, and many %+v", one, many)
	}
}

func TestShepardAndProximity(t *testing.T) {
	input, output := shadow(30, 3)
	for limit, want := range map[int]int{100: 100, 435: 435, 9999: 435} {
		pairs, seen := must(Shepard(t.Context(), input, output, limit)), map[[2]int32]bool{}
		for _, p := range pairs {
			seen[[2]int32{p.I, p.J}] = true
			near(t, "input distance", p.Input, must(Proximity(t.Context(), input, int(p.I)))[p.J], 0)
			near(t, "output distance", p.Output, output.Distance(int(p.I), int(p.J)), 0)
		}
		if len(pairs) != want || want == 435 && len(seen) != want {
			t.Errorf("limit %d gives %d pairs, %d distinct", limit, len(pairs), len(seen))
		}
	}
}

func TestDegenerateInputsAreFinite(t *testing.T) {
	for _, n := range []int{1, 2, 3, 40} {
		varied, _ := shadow(n, 2)
		constant := tabulate(n, 2, func(int, int) float64 { return 7 })
		for _, spaces := range [][2]metric.Space{{varied, constant}, {constant, varied}, {constant, constant}} {
			s, strain := must(Summarize(t.Context(), spaces[0], spaces[1], 5)), must(Distortion(t.Context(), spaces[0], spaces[1], 5))
			figures := []float64{s.Trustworthiness, s.Continuity, s.Stress, s.ScaledStress, s.Scale, s.RetainedVariance, s.Precision, s.Recall}
			if sum := floats.Sum(slices.Concat(figures, s.QNX, strain.Compression, strain.Stretching)); math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Errorf("%d rows give %+v and %+v", n, s, strain)
			}
		}
	}
}

func TestErrors(t *testing.T) {
	input, output := shadow(20, 3)
	short, _ := shadow(19, 3)
	broken := must(metric.NewFunc(20, func(int, int) float64 { return math.NaN() }))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx   context.Context
		input metric.Space
		k     int
		opt   Option
		want  error
	}{
		{t.Context(), nil, 3, nil, metric.ErrEmpty},
		{t.Context(), short, 3, nil, metric.ErrShape},
		{t.Context(), input, 0, nil, metric.ErrOption},
		{t.Context(), input, 3, WithSample(-1), metric.ErrOption},
		{t.Context(), input, 3, WithMemoryLimit(100), metric.ErrTooLarge},
		{t.Context(), input, 3, WithMemoryLimit(-1), metric.ErrOption},
		{t.Context(), broken, 3, nil, metric.ErrNotFinite},
		{cancelled, input, 3, nil, context.Canceled},
	} {
		_, summaryErr := Summarize(c.ctx, c.input, output, c.k, c.opt)
		_, strainErr := Distortion(c.ctx, c.input, output, c.k, c.opt)
		if !errors.Is(summaryErr, c.want) || !errors.Is(strainErr, c.want) {
			t.Errorf("errors are %v and %v, want %v", summaryErr, strainErr, c.want)
		}
	}
}

func BenchmarkRanks(b *testing.B) {
	input, output := shadow(5000, 64)
	for b.Loop() {
		must(Ranks(b.Context(), input, output, 12))
	}
}
