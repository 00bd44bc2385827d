package neighbors

// Lists holds K neighbours for each of several rows, nearest first, with equal
// distances in order of row.
type Lists struct {
	K        int
	Index    []int32   // list i is Index[i*K : (i+1)*K]
	Distance []float64 // laid out like Index

	empty int // the number of lists when K is 0
}

// Len returns the number of lists.
func (l *Lists) Len() int {
	switch {
	case l == nil:
		return 0
	case l.K <= 0:
		return l.empty
	}
	return min(len(l.Index), len(l.Distance)) / l.K
}

// Row returns the neighbours of row i and their distances. It does not copy them.
func (l *Lists) Row(i int) ([]int32, []float64) {
	lo, hi := i*l.K, (i+1)*l.K
	return l.Index[lo:hi:hi], l.Distance[lo:hi:hi]
}

// Graph joins two rows if either lists the other. It skips entries that name no
// row, so a caller can drop a neighbour by setting its Index to -1.
func (l *Lists) Graph() *Graph {
	var edges []Edge
	for i := range l.Len() {
		index, distance := l.Row(i)
		for e, j := range index {
			if uint(j) < uint(l.Len()) {
				edges = append(edges, Edge{i, int(j), distance[e]})
			}
		}
	}
	return fromValidEdges(l.Len(), edges)
}
