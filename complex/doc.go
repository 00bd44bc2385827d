// Package complex builds the two-dimensional simplicial complexes whose Reeb
// graphs package reeb computes.
//
// A [Complex] is a graph with some of its triangles filled in. [Flag] fills in
// all of them, at no cost in time or memory; for a radius graph that is the
// Vietoris-Rips complex. [FromTriangles] takes a mesh, which need not be a
// manifold, closed or connected. A [Witness] builds a small complex on a few
// landmarks, from the evidence of all rows.
//
// The package's name hides the builtin function complex. A file that needs both
// imports the package under another name.
package complex
