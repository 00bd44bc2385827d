package persistence

import (
	"context"
	"slices"

	"github.com/skeleton/skeleton/internal/bottleneck"
	"github.com/skeleton/skeleton/internal/prefix"
	"github.com/skeleton/skeleton/internal/unionfind"
	"github.com/skeleton/skeleton/reeb"
)

// Diagram returns the extended persistence diagram of g: its components, then its
// downward branches, upward branches and loops. Branches and loops of no height
// are left out. Components are in order of their lowest vertex, upward branches
// in falling order of their saddle, and the rest in rising order of HighVertex.
//
// It takes linear time in the vertices and O(m log m) in the m critical ones.
func Diagram(ctx context.Context, g *reeb.Graph) ([]Feature, error) {
	features, err := allFeatures(ctx, g)
	return slices.DeleteFunc(features, func(f Feature) bool { return f.Low == f.High && f.Kind != Component }), err
}

// allFeatures is like Diagram, with the features of no height left in.
func allFeatures(ctx context.Context, g *reeb.Graph) ([]Feature, error) {
	chains, err := g.Chains()
	if err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	d := diagram{g: g, nodes: chains.Nodes, features: make([]Feature, 0, len(chains.Nodes)/2+1)}
	rising := byHigh(chains.Arcs, len(chains.Nodes))
	d.addComponents(rising)
	d.addBranches(DownBranch, rising)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	slices.Reverse(chains.Arcs)
	d.addBranches(UpBranch, chains.Arcs)
	if err := d.addLoops(ctx, rising); err != nil {
		return nil, err
	}
	return d.features, nil
}

// A diagram collects features between nodes, which are numbered by height.
type diagram struct {
	g        *reeb.Graph
	nodes    []int32
	features []Feature
}

func (d *diagram) add(kind Kind, low, high int32) {
	u, v := d.nodes[low], d.nodes[high]
	if low != high || kind == Component { // or else a node has met its first arc
		d.features = append(d.features, Feature{kind, d.g.Height[u], d.g.Height[v], u, v})
	}
}

// byHigh returns the arcs in order of their upper nodes.
func byHigh(arcs []reeb.Edge, nodes int) []reeb.Edge {
	next := make([]int32, nodes+1)
	for _, arc := range arcs {
		next[arc.High+1]++
	}
	prefix.Sum(next)
	sorted := make([]reeb.Edge, len(arcs))
	for _, arc := range arcs {
		sorted[next[arc.High]] = arc
		next[arc.High]++
	}
	return sorted
}

func (d *diagram) addComponents(arcs []reeb.Edge) {
	sets := unionfind.New(len(d.nodes))
	for _, arc := range arcs {
		sets.Union(arc.Low, arc.High)
	}
	labels, count := sets.Labels()
	spans := make([]reeb.Edge, 0, count)
	for node, label := range labels {
		if int(label) == len(spans) {
			spans = append(spans, reeb.Edge{Low: int32(node)})
		}
		spans[label].High = int32(node)
	}
	for _, span := range spans {
		d.add(Component, span.Low, span.High)
	}
}

// addBranches joins nodes by the arcs, which come in order of the end that a
// branch of this kind has its saddle at. Where two parts meet, the one with the
// less extreme tip is a branch.
func (d *diagram) addBranches(kind Kind, arcs []reeb.Edge) {
	sets := unionfind.New(len(d.nodes))
	tips := make([]int32, len(d.nodes)) // of the part that each root stands for
	for node := range tips {
		tips[node] = int32(node)
	}
	for _, arc := range arcs {
		a, b := sets.Find(arc.Low), sets.Find(arc.High)
		if !sets.Union(a, b) {
			continue
		}
		low, high := min(tips[a], tips[b]), max(tips[a], tips[b])
		if kind == DownBranch {
			tips[sets.Find(a)] = low
			d.add(kind, high, arc.High)
		} else {
			tips[sets.Find(a)] = high
			d.add(kind, arc.Low, low)
		}
	}
}

// addLoops pairs each arc that closes a loop with the bottom of the thinnest loop
// that it closes. That is the lowest arc on the cycle that it makes in a spanning
// forest of the highest arcs so far.
func (d *diagram) addLoops(ctx context.Context, rising []reeb.Edge) error {
	forest := bottleneck.New(len(d.nodes))
	for range d.nodes {
		forest.Add()
	}
	for i, arc := range rising {
		if i%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if low := forest.Link(arc.Low, arc.High, arc.Low, 0); low != bottleneck.None {
			d.add(Loop, low, arc.High)
		}
	}
	return nil
}
