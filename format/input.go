package format

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// An Input is what a file holds. One of Points, Distances and Graph is not nil.
type Input struct {
	Points    *metric.Points
	Distances *metric.Matrix
	Graph     *neighbors.Graph

	// Skipped lists, in rising order, the rows of the file that are left out:
	// placeholders of a scan, rows that lack a coordinate, and numbers that no
	// edge uses. The other rows keep their order.
	Skipped []int
	// Columns and Ignored name the columns that were and were not used.
	Columns, Ignored []string
	// Labels is nil, or has a label for each row of the file, skipped or not.
	Labels []string
	// Names is nil, or has the name of each node of Graph.
	Names []string
	// Image reports that the points are pixels, whose y grows downwards.
	Image bool
	// CRS names the coordinate reference system, if the file does.
	CRS string
}

// Len returns the number of rows in the file, with those that were skipped.
func (in *Input) Len() int {
	if in == nil {
		return 0
	}
	return in.Points.Len() + in.Distances.Len() + in.Graph.Len() + len(in.Skipped)
}

// Space returns Points or Distances, and nil for a graph.
func (in *Input) Space() metric.Space {
	switch {
	case in != nil && in.Points != nil:
		return in.Points
	case in != nil && in.Distances != nil:
		return in.Distances
	}
	return nil
}

// Notes returns what writers can use of the input.
func (in *Input) Notes() Notes {
	if in == nil {
		return Notes{}
	}
	return Notes{Columns: in.Columns, Labels: in.Labels, Names: in.Names, CRS: in.CRS}
}

func describe(f *frame.Frame) *Input {
	return &Input{Columns: f.Columns, Ignored: f.Ignored, Labels: f.Labels, CRS: f.CRS}
}

func fromPoints(f *frame.Frame, o Options) (*Input, error) {
	in, dim := describe(f), len(f.Columns)
	points, err := metric.NewFlat(f.Values, dim)
	if errors.Is(err, metric.ErrNotFinite) {
		if in.Skipped, err = skipRows(f, o); err != nil {
			return nil, err
		}
		if f.Len() == 0 {
			return nil, fmt.Errorf("%w: all %d rows lack a coordinate; pick other --columns", metric.ErrEmpty, len(in.Skipped))
		}
		points, err = metric.NewFlat(f.Values, dim)
	}
	if err != nil {
		return nil, err
	}
	if o.As == frame.Unstated && looksLikeDistances(points) {
		return nil, fmt.Errorf("%w: the table is square and symmetric, with zeros on its diagonal; pass --as distances, or --as points", ErrAmbiguous)
	}
	switch {
	case o.Metric != nil:
		points, err = points.WithMetric(*o.Metric)
	case f.Geographic:
		if points, err = points.WithMetric(metric.GreatCircle); err != nil {
			err = fmt.Errorf("%w, or pass --metric euclidean", err)
		}
	}
	if err != nil {
		return nil, err
	}
	in.Points = points
	return in, nil
}

// skipRows removes the placeholders from f and, if the options allow, the rows
// that lack a coordinate.
func skipRows(f *frame.Frame, o Options) (skipped []int, err error) {
	dim, kept := len(f.Columns), f.Values[:0]
	for i := range f.Len() {
		row := f.Values[i*dim : (i+1)*dim]
		gap := slices.IndexFunc(row, func(x float64) bool { return x-x != 0 })
		switch {
		case gap < 0:
			kept = append(kept, row...)
		case o.SkipMissing, f.Organized, dim == 3 && math.IsNaN(row[0]) && math.IsNaN(row[1]) && math.IsNaN(row[2]):
			skipped = append(skipped, i)
		default:
			return nil, fmt.Errorf("%w: row %d has %v in column %s; fill it in, or skip such rows with --skip-missing", metric.ErrNotFinite, i, row[gap], f.Columns[gap])
		}
	}
	f.Values = kept
	return skipped, nil
}

// looksLikeDistances reports whether four or more rows make a distance matrix,
// perhaps below a row of numbered columns.
func looksLikeDistances(p *metric.Points) bool {
	n := p.Dim()
	first := p.Len() - n
	if n < 4 || first != 0 && first != 1 {
		return false
	}
	positive := false
	for i := range n {
		row := p.Row(first + i)
		for j, d := range row[:i+1] {
			if d < 0 || i == j && d != 0 || math.Abs(d-p.Row(first + j)[i]) > 1e-6*d {
				return false
			}
			positive = positive || d > 0
		}
	}
	return positive
}

func fromDistances(f *frame.Frame) (*Input, error) {
	in := describe(f)
	var err error
	if dim := len(f.Columns); (dim == 1 || f.Len() == 1) && len(f.Values) > 1 {
		in.Labels = nil
		in.Distances, err = metric.NewCondensed(f.Values)
	} else if table, tableErr := metric.NewFlat(f.Values, dim); tableErr != nil {
		err = tableErr
	} else {
		in.Distances, err = metric.NewMatrix(table)
	}
	if err != nil {
		return nil, err
	}
	return in, nil
}

// edgesOf reads an array of two or three columns as an edge list.
func edgesOf(f *frame.Frame) (*frame.Edges, error) {
	dim := len(f.Columns)
	if dim != 2 && dim != 3 {
		return nil, fmt.Errorf("%w: an edge list has two columns of nodes and perhaps one of lengths, not %d columns", metric.ErrShape, dim)
	}
	e := &frame.Edges{Columns: f.Columns, Ignored: f.Ignored, Ends: make([]int32, 0, 2*f.Len())}
	for row := range slices.Chunk(f.Values, dim) {
		for _, node := range row[:2] {
			if node < 0 || node != float64(int32(node)) {
				return nil, fmt.Errorf("%w: row %d has the node %v; number the nodes from 0", metric.ErrRange, len(e.Ends)/2, node)
			}
			e.Ends, e.Nodes = append(e.Ends, int32(node)), max(e.Nodes, int(node)+1)
		}
		e.Lengths = append(e.Lengths, row[2:]...)
	}
	return e, nil
}

// fromEdges leaves out the numbers that no edge uses, so that a list which
// counts from 1 gains no node, and Phi can still be indexed by node number.
func fromEdges(e *frame.Edges) (*Input, error) {
	if e.Nodes > 1<<20+8*len(e.Ends) {
		return nil, fmt.Errorf("%w: %d edges have node numbers up to %d; number the nodes from 0", metric.ErrTooLarge, len(e.Ends)/2, e.Nodes-1)
	}
	in := &Input{Columns: e.Columns, Ignored: e.Ignored, Names: e.Names}
	used := make([]bool, e.Nodes)
	for _, node := range e.Ends {
		used[node] = true
	}
	rows := make([]int, e.Nodes)
	for node := range rows {
		if rows[node] = node - len(in.Skipped); !used[node] {
			in.Skipped = append(in.Skipped, node)
		}
	}
	edges := make([]neighbors.Edge, len(e.Ends)/2)
	for i := range edges {
		edges[i] = neighbors.Edge{From: rows[e.Ends[2*i]], To: rows[e.Ends[2*i+1]], Length: 1}
		if e.Lengths != nil {
			edges[i].Length = e.Lengths[i]
		}
	}
	var err error
	if in.Graph, err = neighbors.FromEdges(e.Nodes-len(in.Skipped), edges); err != nil {
		return nil, err
	}
	return in, nil
}
