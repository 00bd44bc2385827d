package embed

import (
	"context"
	"slices"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/neighbors"
)

// cachedRows is about how many rows of a graph fit the processor's cache.
const cachedRows = 5000

// byComponent embeds each component of g alone, and lays them side by side.
// Row i of g is row names[i] of the input.
func byComponent(ctx context.Context, s Settings, g *neighbors.Graph, names []int32, method partMethod) (layout, error) {
	pieces, place, err := components(ctx, g)
	if err != nil {
		return layout{}, err
	}
	n := g.Len()
	total := layout{Result{Converged: true, Components: len(pieces)}, dense.New(n, s.Dim)}
	done, pairs := 0, 0.0
	for _, rows := range pieces {
		pairs += float64(len(rows)) * float64(len(rows)-1)
	}
	for _, rows := range pieces {
		from := float64(done) / float64(n)
		// A lone row stays at the origin. The first is run all the same, so that
		// there are eigenvalues even if every row is alone.
		if done += len(rows); len(rows) == 1 && done > 1 {
			continue
		}
		p := part{names: make([]int32, len(rows)), whole: n}
		gather(p.names, names, rows)
		if p.graph, err = subgraph(ctx, g, rows, place); err != nil {
			return layout{}, err
		}
		l, err := method(ctx, s.during(from, float64(done)/float64(n)), p)
		if err != nil {
			return layout{}, err
		}
		for i, row := range rows {
			copy(total.y.Row(int(row)), l.y.Row(i))
		}
		total.include(l.Result, ratio(float64(len(rows))*float64(len(rows)-1), pairs))
	}
	if len(pieces) > 1 {
		pack(total.y, pieces, typicalEdge(ctx, g, total.y))
	}
	return total, ctx.Err()
}

// components returns the rows of each component of g, and the place of each row
// in its own. Those of a large one are in breadth-first order, in which
// neighbours lie near each other in memory; the others rise.
func components(ctx context.Context, g *neighbors.Graph) (pieces [][]int32, place []int32, err error) {
	order, seen := make([]int32, 0, g.Len()), make([]bool, g.Len())
	place = make([]int32, g.Len())
	for root := range seen {
		if seen[root] {
			continue
		}
		first := len(order)
		order, seen[root] = append(order, int32(root)), true
		for at := first; at < len(order); at++ {
			if err := ctx.Err(); err != nil {
				return nil, nil, err
			}
			for _, j := range g.Neighbors(int(order[at])) {
				if !seen[j] {
					order, seen[j] = append(order, j), true
				}
			}
		}
		rows := order[first:]
		if len(rows) <= cachedRows {
			slices.Sort(rows)
		}
		for i, row := range rows {
			place[row] = int32(i)
		}
		pieces = append(pieces, rows)
	}
	return pieces, place, nil
}

// include adds the account of one component, which has the given share.
func (r *Result) include(piece Result, share float64) {
	r.Cost += share * piece.Cost
	r.Iterations = max(r.Iterations, piece.Iterations)
	r.Converged = r.Converged && piece.Converged
	r.Landmarks += piece.Landmarks
	if r.Eigenvalues == nil && piece.Eigenvalues != nil {
		r.Eigenvalues = make([]float64, len(piece.Eigenvalues))
	}
	for i := range min(len(r.Eigenvalues), len(piece.Eigenvalues)) {
		r.Eigenvalues[i] += share * piece.Eigenvalues[i]
	}
}

// subgraph returns the component of g with the given rows, numbered by place.
func subgraph(ctx context.Context, g *neighbors.Graph, rows, place []int32) (*neighbors.Graph, error) {
	ends := 0
	for _, row := range rows {
		ends += len(g.Neighbors(int(row)))
	}
	edges := make([]neighbors.Edge, 0, ends/2)
	for i, row := range rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		lengths := g.Lengths(int(row))
		for e, other := range g.Neighbors(int(row)) {
			if other > row {
				edges = append(edges, neighbors.Edge{From: i, To: int(place[other]), Length: lengths[e]})
			}
		}
	}
	bare, err := neighbors.FromEdges(len(rows), nil)
	if err != nil {
		return nil, err
	}
	return bare.WithEdges(ctx, edges) // which, unlike FromEdges, can be cancelled
}
