package swc

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/format/internal/result"
)

// Write writes g as SWC, with radii, a tree for each component, and parents
// before their children. Every sample is of type 0, undefined. SWC cannot hold a
// loop, so each is opened as by [skeleton.Graph.Tree], and the comment at the
// top of the file says where.
func Write(ctx context.Context, w io.Writer, g *skeleton.Graph, notes frame.Notes) (err error) {
	if err := result.Check(g, notes); err != nil {
		return err
	}
	if _, loops := g.Betti(); loops > 0 {
		if g, err = g.Tree(ctx); err != nil {
			return err
		}
		notes.Trust = nil // It is for the arcs as they were.
	}
	d, err := result.Draw(ctx, g, notes)
	if err != nil {
		return err
	}
	out := raw.NewOutput(ctx, w, notes.Workers)
	out.Printf("# %s\n", d.Title())
	out.Rows(len(g.Cuts), 1+len(g.Nodes[0].Position), func(dst []byte, i int) []byte {
		dst = fmt.Appendf(dst, "# Cut a loop of length %.6g at ", g.Cuts[i].LoopLength)
		return append(raw.AppendNumbers(dst, ' ', g.Cuts[i].Position...), '\n')
	})
	out.Printf("# id type x y z radius parent\n")
	samples := depthFirst(d, rootsInOrder(g, d, notes.Roots))
	out.Rows(len(samples), 7, func(dst []byte, i int) []byte {
		s, v := samples[i], d.Vertices[samples[i].vertex]
		return append(raw.AppendNumbers(dst, ' ', float64(i+1), 0, v[0], v[1], v[2], d.Radii[s.vertex], float64(s.parent)), '\n')
	})
	return out.Err()
}

// A sample is a vertex, and the id of its parent or -1. Ids count from 1.
type sample struct{ vertex, parent int }

// depthFirst lists the vertices of each tree from the first of roots that it has.
func depthFirst(d *result.Drawing, roots []int) []sample {
	adjacent := make([][]int, len(d.Vertices))
	for _, chain := range d.Chains {
		for i, v := range chain[1:] {
			adjacent[v], adjacent[chain[i]] = append(adjacent[v], chain[i]), append(adjacent[chain[i]], v)
		}
	}
	samples, listed := make([]sample, 0, len(d.Vertices)), make([]bool, len(d.Vertices))
	for _, root := range roots {
		for stack := []sample{{root, -1}}; len(stack) > 0; {
			at := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; listed[at.vertex] {
				continue
			}
			listed[at.vertex], samples = true, append(samples, at)
			for _, next := range adjacent[at.vertex] {
				stack = append(stack, sample{next, len(samples)})
			}
		}
	}
	return samples
}

// rootsInOrder lists the nodes nearest to the given rows, then all nodes from
// the thickest down. The first in each component is its root.
func rootsInOrder(g *skeleton.Graph, d *result.Drawing, rows []int) (roots []int) {
	for _, row := range rows {
		if row >= 0 && row < len(g.Phi) && g.Phi[row].Arc >= 0 {
			arc := g.Arcs[g.Phi[row].Arc]
			roots = append(roots, [2]int{arc.From, arc.To}[int(math.Round(g.Phi[row].T))])
		}
	}
	given := len(roots)
	for node := range g.Nodes {
		roots = append(roots, node)
	}
	slices.SortStableFunc(roots[given:], func(a, b int) int { return cmp.Compare(d.Radii[b], d.Radii[a]) })
	return roots
}
