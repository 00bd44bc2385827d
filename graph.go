package skeleton

import (
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/persistence"
)

// A Graph is a skeleton: a multigraph drawn through the data, and the place of
// each input row on it. The only node of degree 2 is the one that a bare circle
// hangs on. Methods never change a Graph, so it is safe for concurrent reads.
type Graph struct {
	Nodes []Node
	Arcs  []Arc
	// Phi gives the place of each input row, in input order.
	Phi []Place
	// Outliers lists, in rising order, the rows that were too far from the rest
	// to shape the skeleton. They still have a place in Phi.
	Outliers []int
	// Diagram lists the features of the Reeb graph before simplification. It
	// lacks a loop that exists only because the fit closed a small gap.
	Diagram []Feature
	// Cuts lists where loops were opened, by WithTree or on request.
	Cuts []Cut
	// Params reports the values used.
	Params Params

	source *source // what Resimplify needs; nil unless the graph was extracted here
}

// A Node is a tip, a junction, or a component that is a single place.
type Node struct {
	// Position is in the input's own coordinates or, if it had none, in those
	// of landmark MDS.
	Position []float64
	// Embedded is Position as carried along by WithEmbedding, or nil.
	Embedded []float64
}

// An Arc is a curve between two nodes, which may be the same node.
type Arc struct {
	From, To int
	// Path is a polyline from the position of From to that of To, inclusive.
	Path [][]float64
	// Embedded is Path as carried along by WithEmbedding, or nil.
	Embedded [][]float64
	// Radius is the root mean square distance of the data from the arc, at
	// each vertex of Path.
	Radius []float64
	// Length is that of Path under the input's metric. Where landmark MDS
	// cannot keep the input's distances, it is a geodesic distance instead.
	Length float64
	// Significance is how far the arc stands out from the noise around it: its
	// size over the least size that would be kept by default. It is finite.
	Significance float64
	// Repaired reports that the arc crosses a link added by WithRepair.
	Repaired bool
}

// A Place is a position on a skeleton.
type Place struct {
	// Arc is an index into Graph.Arcs. It is -1 for a row whose component is a
	// single node or was dropped on request, and for a row a reader skipped.
	Arc int
	// T is the fraction of the arc's length, from 0 at From to 1 at To.
	T float64
}

// A Feature is a component, branch or loop of the Reeb graph. Its LowVertex and
// HighVertex are input rows.
type Feature struct {
	persistence.Feature
	// Kept reports that the feature survived simplification.
	Kept bool
}

// A Cut records where a loop was opened.
type Cut struct {
	Position   []float64
	LoopLength float64 // of the shortest cycle that ran through Position
}

// Params are the values that an extraction used, given or chosen. Distances
// are in the data's own units.
type Params struct {
	Metric metric.Metric
	// Coordinates reports that the input had coordinates.
	Coordinates bool
	Plain       bool
	Tree        bool
	// Vertices is how many rows were vertices of the complex.
	Vertices int
	// K is the number of neighbours, or 0 if a radius or a graph was used.
	K int
	// Radius is the radius of the neighbour graph or, with K, the median
	// distance to the furthest neighbour.
	Radius float64
	// Bases lists the base row of each component, unless a function was given.
	Bases []int
	// Detail is the level of detail, where 1 is the automatic choice. It is 0
	// if one threshold was used everywhere.
	Detail float64
	// Simplify is the persistence threshold or, with Detail, the median of the
	// local thresholds.
	Simplify  float64
	Repair    float64
	Smoothing int
	Seed      uint64
	// Ridge is the bandwidth of WithRidge, or 0 if the points were not moved.
	Ridge         float64
	PrincipalArcs bool
	// Edited reports that Prune, KeepLoops or DropComponents was applied since, so
	// the values above may not give this skeleton.
	Edited bool
}
