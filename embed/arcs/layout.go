package arcs

import (
	"context"
	"slices"
)

// A Layout is a finished drawing, in the coordinates of the points.
type Layout struct {
	Nodes []Node
	Arcs  []Arc
	// Places gives the place of each vertex's level set. It is nil after
	// [Drawing.Fit], when a point belongs to the nearest curve.
	Places []Place
	// Opened has a vertex near each place where Fit opened a loop.
	Opened []int32
	// Thresholds gives, for each arc, the least size of a branch that pruning
	// would keep half way along it.
	Thresholds []float64
	// Thick is the share of the length along which the data is wider than its
	// spacing, so that more points could show little but texture.
	Thick float64
}

// A Node is a tip or a junction.
type Node struct {
	Position []float64
	Vertex   int32 // the critical vertex that it came from, or -1
}

// An Arc is a curve between two nodes.
type Arc struct {
	From, To int
	Path     [][]float64 // with both ends
	Radius   []float64   // root mean square distance of the points, along Path
	Length   float64
	// Significance is the arc's size over the least that pruning keeps by default.
	Significance float64
}

// A Place is a fraction T of the way along an arc. Arc is -1 at a node with no arcs.
type Place struct {
	Arc int
	T   float64
}

// Layout returns the drawing as it stands. It shares no memory with it.
func (d *Drawing) Layout(ctx context.Context) (Layout, error) {
	if d == nil {
		return Layout{}, nil
	}
	l := Layout{Nodes: make([]Node, len(d.nodes)), Arcs: make([]Arc, len(d.arcs))}
	if !d.fitted {
		l.Places = make([]Place, len(d.height))
	}
	number := make(map[*node]int, len(d.nodes))
	for i, n := range d.nodes {
		number[n], l.Nodes[i] = i, Node{d.metric.AppendCoordinates(nil, n.at), n.vertex}
		if !d.fitted {
			l.place(n.members, Place{Arc: -1})
		}
	}
	var along []float64
	for i, a := range d.arcs {
		if err := ctx.Err(); err != nil {
			return Layout{}, err
		}
		out := Arc{From: number[a.ends[0]], To: number[a.ends[1]], Significance: d.significance(a)}
		out.Path, out.Radius = make([][]float64, len(a.knots)), make([]float64, len(a.knots))
		dim := len(l.Nodes[0].Position)
		flat := make([]float64, len(a.knots)*dim)
		along = along[:0]
		for j, k := range a.knots {
			out.Path[j], out.Radius[j] = d.metric.AppendCoordinates(flat[j*dim:j*dim:(j+1)*dim], k.at), k.radius
			if j > 0 && d.intrinsic {
				out.Length += d.geodesic(a, j-1)
			} else if j > 0 {
				out.Length += d.metric.Distance(out.Path[j-1], out.Path[j])
			}
			along = append(along, out.Length)
		}
		l.Arcs[i], l.Thresholds = out, append(l.Thresholds, d.threshold(a))
		if !d.fitted {
			d.placeMembers(&l, i, along)
		}
	}
	l.Thick, l.Opened = d.thickShare(), slices.Clone(d.cuts)
	return l, nil
}

func (d *Drawing) thickShare() float64 {
	const thickSpacings = 1.3
	var thick, total float64
	for _, a := range d.arcs {
		for i, k := range a.knots[1:] {
			step := distance(k.at, a.knots[i].at)
			if total += step; k.width > thickSpacings*k.spacing {
				thick += step
			}
		}
	}
	if total == 0 {
		return 0
	}
	return thick / total
}

func (l *Layout) place(vertices []int32, p Place) {
	for _, v := range vertices {
		l.Places[v] = p
	}
}

// placeMembers places the vertices of arc i by height, between its knots.
func (d *Drawing) placeMembers(l *Layout, i int, along []float64) {
	a, length := d.arcs[i], along[len(along)-1]
	for end, n := range a.ends {
		if n.arms[0] == (arm{a, end}) {
			l.place(n.members, Place{i, float64(end)})
		}
	}
	for j := 1; j < len(a.knots)-1; j++ {
		k := &a.knots[j]
		for _, v := range k.members {
			at := along[j]
			for _, next := range [2]int{j - 1, j + 1} {
				if t := (d.height[v] - k.height) / (a.knots[next].height - k.height); t > 0 && t <= 1 {
					at = along[j] + t*(along[next]-along[j])
				}
			}
			l.Places[v] = Place{Arc: i}
			if length > 0 {
				l.Places[v].T = min(1, at/length)
			}
		}
	}
}
