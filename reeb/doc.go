// Package reeb computes the Reeb graph of a function on a simplicial complex: the
// graph that is left when each connected piece of each level set shrinks to a point.
//
// [Heights] gives the usual function, the distance along the data from a base
// point at one extreme of each component. Any other finite values will do. [New]
// sweeps the complex and returns a [Graph] on the same vertices, and
// [Graph.Chains] reduces that to its tips, its junctions and the arcs between them.
// [Repair] closes gaps that missing data has left.
//
// The Reeb graph of a sample has many small branches and loops. Package
// persistence measures and removes them.
//
// The method is that of Ge, Safa, Belkin and Wang, "Data Skeletonization via Reeb
// Graphs" (2011).
package reeb
