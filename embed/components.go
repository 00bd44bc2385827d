package embed

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/neighbors"
)

// A component is a connected part of a neighbour graph.
type component struct {
	graph *neighbors.Graph
	names []int32 // the row of the input that each of its rows is
	share float64 // of the rows of the whole graph
}

// A graphMethod embeds one component.
type graphMethod func(s Settings, c component) (*Result, error)

// byComponent embeds each component of g alone, and lays them side by side.
// Row i of g is row names[i] of the input.
func byComponent(ctx context.Context, s Settings, g *neighbors.Graph, names []int32, embed graphMethod) (*Result, error) {
	labels, count := g.Components()
	if count == 1 {
		r, err := embed(s, component{g, names, 1})
		if r != nil {
			r.Components = 1
		}
		return r, err
	}
	n := g.Len()
	pieces, place := make([][]int32, count), make([]int32, n)
	for row, label := range labels {
		place[row] = int32(len(pieces[label]))
		pieces[label] = append(pieces[label], int32(row))
	}
	y, total := dense.New(n, s.Dim), Result{Converged: true, Components: count}
	done, pairs := 0, 0.0
	for _, rows := range pieces {
		pairs += float64(len(rows)) * float64(len(rows)-1)
	}
	for _, rows := range pieces {
		stage := s.during(float64(done)/float64(n), float64(done+len(rows))/float64(n))
		// A lone row stays at the origin. The first is run all the same, so that
		// there are eigenvalues even if every row is alone.
		if done += len(rows); len(rows) == 1 && done > 1 {
			continue
		}
		piece, err := subgraph(ctx, g, rows, place)
		if err != nil {
			return nil, err
		}
		c := component{piece, make([]int32, len(rows)), float64(len(rows)) / float64(n)}
		gather(c.names, names, rows)
		r, err := embed(stage, c)
		if err != nil {
			return nil, err
		}
		for i, row := range rows {
			copy(y.Row(int(row)), r.Points.Row(i))
		}
		total.include(r, ratio(float64(len(rows))*float64(len(rows)-1), pairs))
	}
	pack(y, pieces, typicalEdge(g, y))
	return s.finish(total, y)
}

// include adds the account of one component, which has the given share.
func (r *Result) include(piece *Result, share float64) {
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
	return neighbors.FromEdges(len(rows), edges)
}

// typicalEdge returns the root mean square length in y of the edges of g.
func typicalEdge(g *neighbors.Graph, y dense.Matrix) float64 {
	sum := 0.0
	for i := range g.Len() {
		for _, j := range g.Neighbors(i) {
			sum += kernel.SquaredDistance(y.Row(i), y.Row(int(j)))
		}
	}
	return math.Sqrt(ratio(sum, float64(2*g.NumEdges())))
}

// pack moves the pieces of y onto shelves, tallest first, so that their boxes
// fill a rough square and are further apart than two edges.
func pack(y dense.Matrix, pieces [][]int32, edge float64) {
	type box struct {
		rows      []int32
		low, size [2]float64
	}
	axes, boxes, largest := min(2, y.Cols), make([]box, len(pieces)), 0.0
	for i, rows := range pieces {
		boxes[i].rows = rows
		for axis := range axes {
			low, high := math.Inf(1), math.Inf(-1)
			for _, row := range rows {
				x := y.Row(int(row))[axis]
				low, high = min(low, x), max(high, x)
			}
			boxes[i].low[axis], boxes[i].size[axis] = low, high-low
			largest = max(largest, high-low)
		}
	}
	gap, area := cmp.Or(max(2*edge, 0.25*largest/math.Sqrt(float64(len(pieces)))), 1), 0.0
	for _, b := range boxes {
		area += (b.size[0] + gap) * (b.size[1] + gap)
	}
	width := 1.2 * math.Sqrt(area)
	slices.SortStableFunc(boxes, func(a, b box) int { return cmp.Compare(b.size[1], a.size[1]) })
	var corner [2]float64
	top := 0.0
	for _, b := range boxes {
		if axes == 2 && corner[0] > 0 && corner[0]+b.size[0] > width {
			corner = [2]float64{0, top}
		}
		for _, row := range b.rows {
			for axis := range axes {
				y.Row(int(row))[axis] += corner[axis] - b.low[axis]
			}
		}
		corner[0] += b.size[0] + gap
		top = max(top, corner[1]+b.size[1]+gap)
	}
}
