package skeleton

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skeleton/skeleton/metric"
)

func TestProjectionIsNearest(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	forTangles(t, 300, func(g *Graph) {
		projector, err := g.Projector(t.Context())
		if !g.Params.Coordinates {
			if !errors.Is(err, ErrNoCoordinates) {
				t.Errorf("without coordinates: %v", err)
			}
			return
		}
		m := g.Params.Metric
		var probes, queries [][]float64
		for _, node := range g.Nodes {
			probes = append(probes, node.Position)
		}
		for arc := range g.Arcs {
			for r, i := g.ruler(arc), 0.0; i < 100; i++ {
				probes = append(probes, r.position(i/100))
			}
		}
		for range 8 {
			q := slices.Clone(probes[rng.IntN(len(probes))])
			if m == metric.GreatCircle && rng.IntN(2) == 0 {
				q = []float64{360*rng.Float64() - 180, 180*rng.Float64() - 90}
			} else {
				q[0], q[1] = q[0]+0.3*rng.NormFloat64(), q[1]-0.3*rng.Float64()
			}
			queries = append(queries, q)
		}
		points, _ := metric.NewPoints(queries)
		all, err := projector.ProjectAll(t.Context(), points, 0)
		if err != nil {
			t.Fatal(err)
		}
		for i, q := range queries {
			got, _ := projector.Project(q)
			if !about(got.Distance, all[i].Distance) {
				t.Errorf("%v alone gives %v, and in bulk %v", q, got, all[i])
			}
			if at, err := g.Position(got.Place); err == nil && !about(m.Distance(q, at), got.Distance) {
				t.Errorf("%v: %v is %v from its place, not %v", m, q, m.Distance(q, at), got.Distance)
			}
			if slices.ContainsFunc(probes, func(p []float64) bool { return m.Distance(p, q) < got.Distance*(1-1e-9) }) {
				t.Errorf("%v: something is nearer to %v than %v", m, q, got)
			}
		}
	})
}

func TestProjectionKeepsMillimetresOnTheEarth(t *testing.T) {
	const metre = 180 / math.Pi / metric.EarthRadius
	projector, _ := drawn(metric.GreatCircle, [][]float64{{180 - metre, 0}, {-180 + 3*metre, 0}}, [2]int{0, 1}).Projector(t.Context())
	if got, err := projector.Project([]float64{-180, 0.002 * metre}); err != nil || math.Abs(got.T-0.25) > 1e-7 || math.Abs(got.Distance-0.002) > 1e-7 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestProjectRefusesBadPoints(t *testing.T) {
	projector, _ := drawn(metric.GreatCircle, [][]float64{{0, 0}}).Projector(t.Context())
	for want, point := range map[error][]float64{metric.ErrShape: {1}, metric.ErrNotFinite: {1, math.NaN()}, metric.ErrRange: {41, -187}} {
		if _, err := projector.Project(point); !errors.Is(err, want) {
			t.Errorf("%v gave %v, want %v", point, err, want)
		}
	}
	points, _ := metric.NewPoints([][]float64{{0, 0}, {0, 100}})
	if _, err := projector.ProjectAll(t.Context(), points, 1); !errors.Is(err, metric.ErrRange) {
		t.Errorf("a latitude of 100 gave %v", err)
	}
}

func BenchmarkProjectMillion(b *testing.B) {
	rng, flat := rand.New(rand.NewPCG(1, 1)), make([]float64, 2_000_000)
	for i := range flat {
		flat[i] = 80 * rng.Float64()
	}
	points, _ := metric.NewFlat(flat, 2)
	for _, m := range []metric.Metric{metric.Euclidean, metric.Manhattan, metric.GreatCircle} {
		g := mesh(80, 0.2, false)
		g.Params.Metric = m
		for i, arc := range g.Arcs {
			g.Arcs[i].Length = pathLength(m, arc.Path)
		}
		b.Run(m.String(), func(b *testing.B) {
			for b.Loop() {
				projector, _ := g.Projector(b.Context())
				if _, err := projector.ProjectAll(b.Context(), points, 1); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
