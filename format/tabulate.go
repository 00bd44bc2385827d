package format

import (
	"slices"

	"github.com/skeleton/skeleton/format/frame"
)

// Frame returns the input as rows of numbers, for table.Write or npy.Write: the
// points that were kept, the square matrix of distances, or the source, target
// and length of each edge, with any names. Points share their memory with it.
func (in *Input) Frame() *frame.Frame {
	switch {
	case in == nil:
	case in.Points != nil:
		columns := make([]string, in.Points.Dim())
		copy(columns, in.Columns)
		return &frame.Frame{Columns: columns, Values: in.Points.Flat(), Labels: Kept(in, in.Labels)}
	case in.Distances != nil:
		n := in.Distances.Len()
		f := &frame.Frame{Columns: make([]string, n), Values: make([]float64, n*n), Labels: in.Labels}
		for at := range f.Values {
			f.Values[at] = in.Distances.Distance(at/n, at%n)
		}
		return f
	case in.Graph != nil:
		numbers := make([]float64, in.Len())
		for node := range numbers {
			numbers[node] = float64(node)
		}
		numbers = Kept(in, numbers)
		f := &frame.Frame{Columns: []string{"source", "target", "length"}}
		for from := range in.Graph.Len() {
			for i, to := range in.Graph.Neighbors(from) {
				if from < int(to) {
					f.Values = append(f.Values, numbers[from], numbers[to], in.Graph.Lengths(from)[i])
				}
			}
		}
		if len(in.Names) == in.Len() {
			var sources, targets []string
			for edge := range slices.Chunk(f.Values, 3) {
				sources, targets = append(sources, in.Names[int(edge[0])]), append(targets, in.Names[int(edge[1])])
			}
			f.Texts = []frame.Text{{Name: "source_name", Cells: sources}, {Name: "target_name", Cells: targets}}
		}
		return f
	}
	return new(frame.Frame)
}
