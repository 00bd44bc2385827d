// Package skeleton finds the graph hidden in unorganised data: roads in GPS
// fixes, vessels and branches in scans, lineages in cells.
//
//	g, err := skeleton.Extract(points)
//
// The result is a [Graph] of nodes and curved arcs, with the place of every
// input row on it in Phi. [ExtractSpace] takes other metrics, a distance matrix
// or a distance function, and [ExtractGraph] a proximity graph.
//
// # Choices
//
// With no options, the scale and the significant features are chosen from the
// data, locally, and [Params] says what was chosen. [WithDetail] asks for more or
// fewer features. Every other option overrides one choice, in the data's own
// units. [WithPlain] runs the published algorithm alone. The result is the same
// on every run and for any number of workers.
//
// # Stages
//
// The method is that of Ge, Safa, Belkin and Wang, "Data Skeletonization via
// Reeb Graphs" (2011). Each step is a package that works on its own:
//
//	metric       points, distance matrices and distance functions
//	neighbors    k-NN and radius graphs; neighbors/sample chooses the scale
//	complex      the flag (Rips) complex of a graph, or your own triangles
//	reeb         geodesic heights, the Reeb graph, link repair
//	persistence  which branches and loops matter, and removal of the rest
//	embed        dimensionality reduction; embed/arcs draws the curves
//
// [NewGraph] turns their results into a Graph, so a pipeline of your own can do
// all that Extract does.
//
// # Errors
//
// Data never causes a panic. Errors name the row or column at fault, and wrap
// the sentinels of package metric, such as [metric.ErrNotFinite].
package skeleton
