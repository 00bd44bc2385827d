package swc

import (
	"cmp"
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
func Write(w io.Writer, g *skeleton.Graph, notes frame.Notes) (err error) {
	if _, loops := g.Betti(); loops > 0 {
		if g, err = g.Tree(); err != nil {
			return err
		}
		notes.Trust = nil // It is for the arcs as they were.
	}
	d, err := result.Draw(w, g, notes)
	if err != nil {
		return err
	}
	text := fmt.Appendln(nil, "#", d.Title())
	for _, cut := range g.Cuts {
		text = fmt.Appendf(text, "# Cut a loop of length %.6g at %s\n", cut.LoopLength, raw.AppendNumbers(nil, ' ', cut.Position...))
	}
	text = append(text, "# id type x y z radius parent\n"...)

	adjacent := make([][]int, len(d.Vertices))
	for _, chain := range d.Chains {
		for i, v := range chain[1:] {
			adjacent[v], adjacent[chain[i]] = append(adjacent[v], chain[i]), append(adjacent[chain[i]], v)
		}
	}
	type visit struct{ vertex, parent int }
	written, id := make([]bool, len(d.Vertices)), 0
	for _, root := range rootsInOrder(g, d, notes.Roots) {
		for stack := []visit{{root, -1}}; len(stack) > 0; {
			at := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; written[at.vertex] {
				continue
			}
			written[at.vertex], id = true, id+1
			v := d.Vertices[at.vertex]
			text = raw.AppendNumbers(fmt.Appendf(text, "%d 0 ", id), ' ', v[0], v[1], v[2], d.Radii[at.vertex], float64(at.parent))
			text = append(text, '\n')
			for _, next := range adjacent[at.vertex] {
				stack = append(stack, visit{next, id})
			}
		}
	}
	_, err = w.Write(text)
	return err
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
