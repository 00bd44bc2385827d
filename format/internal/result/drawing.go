package result

import (
	"context"
	"slices"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/metric"
)

// A Drawing is a skeleton as polylines that share their ends, in at most three
// dimensions.
type Drawing struct {
	Dim      int
	Vertices [][3]float64 // the nodes, then the inner vertices of each arc
	Radii    []float64
	Chains   [][]int // the vertices of each arc
	// Remark says what the coordinates are, if they are not the input's.
	Remark string
}

// Draw checks g and draws it. Above three dimensions it takes the embedding
// that g carries, or else the three principal axes of the vertices.
func Draw(ctx context.Context, g *skeleton.Graph, notes frame.Notes) (*Drawing, error) {
	if err := Check(g, notes); err != nil {
		return nil, err
	}
	d := &Drawing{Radii: make([]float64, len(g.Nodes)), Chains: make([][]int, len(g.Arcs))}
	embedded := len(g.Nodes[0].Embedded) > 0 && (len(g.Nodes[0].Position) > 3 || !g.Params.Coordinates)
	var rows [][]float64
	for _, node := range g.Nodes {
		if rows = append(rows, node.Position); embedded {
			rows[len(rows)-1] = node.Embedded
		}
	}
	for i, arc := range g.Arcs {
		path, radii := arc.Path, arc.Radius
		if embedded {
			path = arc.Embedded
		}
		if len(radii) == 0 {
			radii = make([]float64, len(path))
		}
		last := len(path) - 1
		chain := []int{arc.From}
		for j := 1; j < last; j++ {
			chain, rows, d.Radii = append(chain, len(rows)), append(rows, path[j]), append(d.Radii, radii[j])
		}
		d.Chains[i] = append(chain, arc.To)
		d.Radii[arc.From] = max(d.Radii[arc.From], radii[0])
		d.Radii[arc.To] = max(d.Radii[arc.To], radii[last])
	}
	switch {
	case len(rows[0]) > 3:
		d.Remark = "Coordinates are along the three principal axes of the skeleton."
		points, err := metric.NewPoints(rows)
		if err != nil {
			return nil, err
		}
		flat, err := embed.PCA{Settings: embed.Settings{Dim: 3, Workers: notes.Workers}}.Embed(ctx, points)
		if err != nil {
			return nil, err
		}
		rows = slices.Collect(slices.Chunk(flat.Points.Flat(), 3))
	case embedded || !g.Params.Coordinates:
		d.Remark = "Coordinates are those of an embedding."
	case g.Params.Metric == metric.GreatCircle:
		d.Remark = "Coordinates are degrees of longitude and latitude, and radii are metres."
	}
	d.Dim, d.Vertices = len(rows[0]), make([][3]float64, len(rows))
	for i, row := range rows {
		copy(d.Vertices[i][:], row)
	}
	return d, nil
}

// Title returns a line for the comment at the top of a file.
func (d *Drawing) Title() string {
	if d.Remark == "" {
		return "Written by skeleton."
	}
	return "Written by skeleton. " + d.Remark
}
