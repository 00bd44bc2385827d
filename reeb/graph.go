package reeb

// A Graph is an augmented Reeb graph: it has a vertex for every vertex of the
// complex, so the map from points to the graph is the identity. Vertices are
// ordered by height, and those of equal height by number.
type Graph struct {
	Height []float64 // of each vertex
	Order  []int32   // the vertices, lowest first
	Edges  []Edge    // two may join the same vertices
}

// An Edge of a Reeb graph rises from vertex Low to vertex High.
type Edge struct{ Low, High int32 }
