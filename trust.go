package skeleton

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// StageResample is the only stage that [Graph.Resample] reports.
const StageResample Stage = "resampling"

// Trust gives the share of resampled runs, from 0 to 1, in which each feature
// of a skeleton appears.
type Trust struct {
	// Arcs has a share for each of Graph.Arcs.
	Arcs []float64
	// Loops has one for each of [Graph.Loops], in its order.
	Loops []float64
}

// Resample extracts a skeleton from a random half of the rows, runs times, and
// counts how often each arc and loop of g comes back. Pass the space and the
// options that g was extracted with; WithSeed also picks the halves. Twenty runs
// tell the sure features from the doubtful.
//
// Features are recognised by the rows on them, so no coordinates are needed. An
// arc appears if its rows lie along unbroken curve, and have half of their former
// length of it to themselves. A loop appears if following its rows in order goes,
// with no long detour, round a cycle of over half its length.
func (g *Graph) Resample(ctx context.Context, space metric.Space, runs int, opts ...Option) (Trust, error) {
	if err := metric.Check(space); err != nil {
		return Trust{}, err
	}
	return g.resample(ctx, space.Len(), runs, opts, func(drawn []bool, on func(rows []int32) Option) (*Graph, []int32, error) {
		rows := markedRows(drawn)
		run, err := ExtractSpace(ctx, metric.Subset(space, rows), on(rows))
		return run, rows, err
	})
}

// ResampleGraph is like [Graph.Resample] for a skeleton from [ExtractGraph]. A
// vertex that is left out merges into its nearest neighbour, so no edge of the
// input is doubted: only what the extraction makes of them.
func (g *Graph) ResampleGraph(ctx context.Context, graph *neighbors.Graph, runs int, opts ...Option) (Trust, error) {
	if graph.Len() == 0 {
		return Trust{}, metric.Check(nil)
	}
	return g.resample(ctx, graph.Len(), runs, opts, func(drawn []bool, on func(rows []int32) Option) (*Graph, []int32, error) {
		merged, rows, err := mergeInto(graph, drawn)
		if err != nil {
			return nil, nil, err
		}
		run, err := ExtractGraph(ctx, merged, on(rows))
		return run, rows, err
	})
}

// A rerun extracts the skeleton of at least the drawn rows, and says which it
// used. The option that on returns sets up an extraction of those rows.
type rerun func(drawn []bool, on func(rows []int32) Option) (run *Graph, rows []int32, err error)

func (g *Graph) resample(ctx context.Context, n, runs int, opts []Option, extract rerun) (Trust, error) {
	c := newConfig(opts)
	if err := c.check(n); err != nil {
		return Trust{}, err
	}
	if runs < 1 {
		return Trust{}, fmt.Errorf("%w: the number of runs is %d; give 1 or more", metric.ErrOption, runs)
	}
	loops, err := g.Loops(ctx)
	if err != nil {
		return Trust{}, err
	}
	insertions, err := g.insertions(n)
	if err != nil {
		return Trust{}, err
	}
	trust := Trust{make([]float64, len(g.Arcs)), make([]float64, len(loops))}
	report, rng, stops := c.begin(StageResample), rand.New(rand.NewPCG(c.seed, 0x7a57)), g.inlierStops()
	for i := range runs {
		run, rows, err := extract(c.drawHalf(n, rng), func(rows []int32) Option { return c.restrictedTo(rows, rng.Uint64()) })
		if err != nil {
			return Trust{}, err
		}
		inPhi := make([]int, len(rows))
		for j, row := range rows {
			inPhi[j] = int(row)
			for _, skipped := range insertions {
				inPhi[j] = fileRow(inPhi[j], skipped)
			}
		}
		if err := newMatcher(g, stops, run, inPhi).tally(ctx, loops, trust); err != nil {
			return Trust{}, err
		}
		report(float64(i+1) / float64(runs))
	}
	for _, counts := range [][]float64{trust.Arcs, trust.Loops} {
		for i := range counts {
			counts[i] /= float64(runs)
		}
	}
	return trust, nil
}

// drawHalf marks half of n rows, which vary as much as a bootstrap sample does
// but hold no repeats, and any base that was asked for.
func (c *config) drawHalf(n int, rng *rand.Rand) []bool {
	drawn, wanted := make([]bool, n), (n+1)/2
	for row := range drawn {
		if drawn[row] = rng.IntN(n-row) < wanted; drawn[row] {
			wanted--
		}
	}
	for _, row := range c.bases {
		drawn[row] = true
	}
	return drawn
}

// restrictedTo returns c as one option, for a run on the given rising rows. The
// run keeps its loops closed, as a cut in another place would break a sound arc.
func (c *config) restrictedTo(rows []int32, seed uint64) Option {
	return func(run *config) {
		*run = *c
		run.seed, run.tree, run.embedding, run.progress = seed, false, nil, nil
		run.bases = cloneEach(c.bases, func(row int) int {
			i, _ := slices.BinarySearch(rows, int32(row))
			return i
		})
		if c.function.given {
			run.function.value = make([]float64, len(rows))
			for i, row := range rows {
				run.function.value[i] = c.function.value[row]
			}
		}
	}
}

func markedRows(marked []bool) (rows []int32) {
	for row, is := range marked {
		if is {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// mergeInto merges each vertex that was not drawn into its nearest drawn
// neighbour, if it has one, and returns the graph on the rows that are left.
func mergeInto(graph *neighbors.Graph, drawn []bool) (merged *neighbors.Graph, rows []int32, err error) {
	host, toHost := make([]int32, len(drawn)), make([]float64, len(drawn))
	number := make([]int, len(drawn))
	for v := range drawn {
		host[v] = int32(v)
		least := math.Inf(1)
		for i, u := range graph.Neighbors(v) {
			if length := graph.Lengths(v)[i]; !drawn[v] && drawn[u] && length < least {
				host[v], toHost[v], least = u, length, length
			}
		}
		if host[v] == int32(v) {
			number[v], rows = len(rows), append(rows, int32(v))
		}
	}
	edges := make([]neighbors.Edge, 0, graph.NumEdges())
	for e := range graph.Edges() {
		edges = append(edges, neighbors.Edge{From: number[host[e.From]], To: number[host[e.To]], Length: toHost[e.To] + e.Length + toHost[e.From]})
	}
	merged, err = neighbors.FromEdges(len(rows), edges)
	return merged, rows, err
}
