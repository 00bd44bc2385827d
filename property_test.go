package skeleton_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
	"github.com/skeleton/skeleton/persistence"
	"github.com/skeleton/skeleton/reeb"
)

// awkwardKinds give coordinate j of point i, which is a fraction t through its cloud.
var awkwardKinds = []struct {
	name       string
	coordinate func(rng *rand.Rand, i, j int, t float64) float64
}{
	{"uniform", func(rng *rand.Rand, _, _ int, _ float64) float64 { return rng.Float64() }},
	{"collinear", func(_ *rand.Rand, _, j int, t float64) float64 { return t * t * float64(j+1) }},
	{"evenly spaced", func(_ *rand.Rand, i, _ int, _ float64) float64 { return float64(i) }},
	{"exact ring", func(_ *rand.Rand, _, j int, t float64) float64 { return math.Sin(math.Pi * (2*t + float64(j)/2)) }},
	{"noisy eight", func(rng *rand.Rand, _, j int, t float64) float64 {
		return math.Sin(2*math.Pi*t*float64(1+j%2)) + 0.03*rng.NormFloat64()
	}},
	{"lattice", func(rng *rand.Rand, _, _ int, _ float64) float64 { return float64(rng.IntN(7)) }},
	{"nearly all copies", func(rng *rand.Rand, i, _ int, _ float64) float64 { return float64(i%16/15) * rng.Float64() }},
	{"two far clumps", func(rng *rand.Rand, i, _ int, _ float64) float64 { return float64(i%2)*1e6 + rng.Float64() }},
	{"pairs", func(rng *rand.Rand, i, j int, _ float64) float64 { return float64(i/2*(j+7)%101) + 1e-3*rng.Float64() }},
	{"constant columns", func(rng *rand.Rand, _, j int, _ float64) float64 { return 5 + float64(1-min(j, 1))*rng.Float64() }},
	{"every scale", func(rng *rand.Rand, _, _ int, _ float64) float64 { return math.Exp(-40 * rng.Float64()) }},
	{"simplex", func(_ *rand.Rand, i, j int, _ float64) float64 { return float64(1 - min(1, i^j)) }},
}

func oneOf[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

// A trial is one call of the whole pipeline.
type trial struct {
	about     string
	rows      [][]float64
	extract   func(opts ...skeleton.Option) (*skeleton.Graph, error)
	opts      []skeleton.Option
	threshold float64 // of WithSimplify, or 0
}

// newTrial passes rows in a random form, with random options that suit it.
// Distances are given in units of scale.
func newTrial(rng *rand.Rand, rows [][]float64, scale float64) *trial {
	c, n, ctx := &trial{rows: rows}, len(rows), context.Background()
	form := oneOf(rng, "points", "points", "points", "Manhattan", "great circle", "function", "graph")
	c.about, c.extract = form, func(opts ...skeleton.Option) (*skeleton.Graph, error) {
		points, err := metric.NewPoints(rows)
		switch {
		case err != nil:
			return nil, err
		case form == "Manhattan":
			return skeleton.Extract(sure(points.WithMetric(metric.Manhattan)), opts...)
		case form == "great circle":
			places := sure(metric.NewPoints(mapRows(rows, func(p []float64) []float64 {
				return []float64{math.Mod(60*p[0]/scale, 360), math.Mod(30*p[len(p)-1]/scale, 90)}
			})))
			return skeleton.Extract(sure(places.WithMetric(metric.GreatCircle)), opts...)
		case form == "function":
			return skeleton.ExtractSpace(ctx, sure(metric.NewFunc(n, points.Distance)), opts...)
		case form == "graph":
			return skeleton.ExtractGraph(ctx, sure(neighbors.KNN(ctx, points, 1+n%4)), opts...)
		}
		return skeleton.Extract(rows, opts...)
	}
	sometimes := func(allowed bool, name string, value any, opt skeleton.Option) bool {
		if rng.IntN(4) > 0 || !allowed {
			return false
		}
		c.about, c.opts = fmt.Sprint(c.about, ", ", name, " ", value), append(c.opts, opt)
		return true
	}
	distance := func() float64 { return scale * oneOf(rng, 0.01, 0.2, 1, 2.5, 1e7) }
	height, slope := make([]float64, n), oneOf(rng, 0, 1, -1e-9)
	for i, row := range rows {
		height[i] = slope * row[0]
	}
	k, radius, repair, threshold := oneOf(rng, 1, 2, 5, 30, math.MaxInt), distance(), distance(), distance()
	base, subset, detail := rng.IntN(n), 1+rng.IntN(n+1), oneOf(rng, 1e-9, 0.5, 3, 1e9)

	plain := sometimes(true, "plain", true, skeleton.WithPlain())
	hasK := sometimes(form != "graph", "k", k, skeleton.WithK(k))
	sometimes(form != "graph" && !hasK, "radius", radius, skeleton.WithRadius(radius))
	sometimes(form != "graph" && !plain, "subset", subset, skeleton.WithSubset(subset))
	sometimes(form != "graph", "repair", repair, skeleton.WithRepair(repair))
	hasBase := sometimes(true, "base", base, skeleton.WithBase(base))
	sometimes(!hasBase, "function of slope", slope, skeleton.WithFunction(height))
	if sometimes(true, "simplify", threshold, skeleton.WithSimplify(threshold)) {
		c.threshold = threshold
	}
	sometimes(!plain && c.threshold == 0, "detail", detail, skeleton.WithDetail(detail))
	sometimes(true, "smoothing", 3, skeleton.WithSmoothing(3))
	sometimes(form == "points", "ridge", 0, skeleton.WithRidge(0))
	sometimes(form == "points", "principal arcs", true, skeleton.WithPrincipalArcs())
	sometimes(true, "embedding", "MDS", skeleton.WithEmbedding(embed.MDS{}))
	sometimes(true, "tree", true, skeleton.WithTree())
	return c
}

// check returns the first promise that the pipeline breaks.
func (c *trial) check() error {
	before := mapRows(c.rows, slices.Clone)
	g, err := c.extract(c.opts...)
	if err != nil {
		return err
	}
	if err := checkResult(g, len(c.rows)); err != nil {
		return err
	}
	if !reflect.DeepEqual(before, c.rows) {
		return errors.New("the input was changed")
	}
	if alone, err := c.extract(append(c.opts, skeleton.WithWorkers(1))...); err != nil || !reflect.DeepEqual(exported(g), exported(alone)) {
		return fmt.Errorf("one worker gives another result (%v)", err)
	}
	if again, err := g.Resimplify(context.Background(), skeleton.WithSimplify(c.threshold)); err != nil {
		return fmt.Errorf("resimplified: %w", err)
	} else if err := checkResult(again, len(c.rows)); err != nil {
		return fmt.Errorf("resimplified: %w", err)
	}
	return nil
}

func exported(g *skeleton.Graph) []any {
	return []any{g.Nodes, g.Arcs, g.Phi, g.Outliers, g.Diagram, g.Cuts, g.Params}
}

// checkResult returns an error unless g is valid and has a place for n rows.
func checkResult(g *skeleton.Graph, n int) error {
	switch err := g.Validate(); {
	case err != nil:
		return err
	case len(g.Phi) != n:
		return fmt.Errorf("%d places for %d rows", len(g.Phi), n)
	case slices.ContainsFunc(g.Phi, func(p skeleton.Place) bool { return p.Arc < 0 }) && !slices.Contains(g.Degrees(), 0):
		return errors.New("a row is on no arc, though no component is a single node")
	}
	return nil
}

func awkwardCloud(rng *rand.Rand) (rows [][]float64, scale float64, about string) {
	kind, scale := oneOf(rng, awkwardKinds...), oneOf(rng, 1, 1, 1, 1e-50, 1e50)
	rows, dim := make([][]float64, 1+rng.IntN(oneOf(rng, 6, 50, 50, 200))), oneOf(rng, 1, 2, 2, 3, 3, 20)
	for i := range rows {
		for j := range dim {
			rows[i] = append(rows[i], scale*kind.coordinate(rng, i, j, float64(i)/float64(len(rows))))
		}
	}
	return rows, scale, fmt.Sprintf("%d points, %s in %d-D at scale %g", len(rows), kind.name, dim, scale)
}

func awkwardTrial(seed uint64) *trial {
	rng := rand.New(rand.NewPCG(seed, 0))
	rows, scale, about := awkwardCloud(rng)
	c := newTrial(rng, rows, scale)
	c.about = about + ", as " + c.about
	return c
}

func TestPipelineKeepsItsPromisesOnAwkwardInputs(t *testing.T) {
	trials := uint64(250)
	if testing.Short() {
		trials /= 5
	}
	for seed := range trials {
		c := awkwardTrial(seed)
		if err := c.check(); err != nil {
			t.Errorf("seed %d: %s: %v", seed, c.about, err)
		}
	}
}

func TestPlainSkeletonIsTheReebGraphWithNothingUnderTheThreshold(t *testing.T) {
	ctx := t.Context()
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 1))
		rows, scale, about := awkwardCloud(rng)
		k, threshold := oneOf(rng, 2, 4, 12), scale*oneOf(rng, 0, 0.05, 0.3, 2)
		graph := sure(neighbors.KNN(ctx, sure(metric.NewPoints(rows)), k))
		height, _, err := reeb.Heights(ctx, graph)
		if err != nil {
			t.Fatal(err)
		}
		simple := sure(persistence.Simplify(ctx, sure(reeb.New(ctx, complex.Flag(graph), height)), threshold))
		for _, f := range sure(persistence.Diagram(ctx, simple)) {
			if f.Kind != persistence.Component && f.Persistence() < threshold {
				t.Errorf("seed %d: %s: %+v is under %g", seed, about, f, threshold)
			}
		}
		g := sure(skeleton.ExtractGraph(ctx, graph, skeleton.WithPlain(), skeleton.WithSimplify(threshold)))
		if got, want := fmt.Sprint(g.Betti()), fmt.Sprint(simple.Betti()); got != want {
			t.Errorf("seed %d: %s: Betti numbers %s, want %s", seed, about, got, want)
		}
		labels, count := graph.Components()
		extent := make([]float64, count)
		for row, label := range labels {
			extent[label] = max(extent[label], height[row])
		}
		for row, place := range g.Phi {
			if (place.Arc < 0) != (extent[labels[row]] == 0) {
				t.Fatalf("seed %d: %s: row %d is on arc %d, in a component of extent %g", seed, about, row, place.Arc, extent[labels[row]])
			}
		}
	}
}

// FuzzExtract makes a coordinate of each byte: a small whole number, or else
// one of a very different size.
func FuzzExtract(f *testing.F) {
	f.Add([]byte{0, 0, 0, 1, 1, 1, 1, 0}, uint8(1), uint64(0))
	f.Add([]byte("a few points, some of them copies \xf0\xf8\xff"), uint8(0), uint64(1))
	f.Fuzz(func(t *testing.T, data []byte, extraColumns uint8, seed uint64) {
		var rows [][]float64
		dim := 1 + int(extraColumns%4)
		for ; len(data) >= dim && len(rows) < 100; data = data[dim:] {
			row := make([]float64, dim)
			for j, b := range data[:dim] {
				if row[j] = float64(b); b >= 240 {
					row[j] = math.Pow(10, 7*(row[j]-248))
				}
			}
			rows = append(rows, row)
		}
		if len(rows) == 0 {
			return
		}
		c := newTrial(rand.New(rand.NewPCG(seed, 0)), rows, 10)
		if err := c.check(); err != nil {
			t.Errorf("%v as %s: %v", rows, c.about, err)
		}
	})
}
