// Package neighbors finds which rows of a [metric.Space] lie near one another,
// and measures distances along the graph that joins them.
//
// # Graphs
//
// [KNN] joins each row to its k nearest, and [Radius] to all within a distance.
// [FromEdges] and [FromGonum] take a graph that you already have. Each gives a
// [Graph], whose [Graph.Components] and [Geodesic] distances are what the later
// stages start from. [Nearest] gives the directed, sorted lists behind KNN.
//
// An [Index] answers queries from points outside the set. [SpatialOrder]
// renumbers points so that large graphs stay in cache.
//
// # Exactness
//
// Results are those of sorting every row by Space.Distance, with ties going to
// the lower row. They are the same for any number of workers. The method is
// chosen from the data:
//
//   - Points, in any metric, go in a k-d tree. It takes about n log n time when
//     they lie near a curve or a surface, however many coordinates they have.
//   - Points that fill many dimensions defeat any tree. KNN and Nearest detect
//     that, and compare all pairs in blocks.
//   - A matrix or a distance function is asked once for every pair, since it may
//     break the triangle inequality. No n×n table is stored.
//
// Two options trade safety for speed. [WithTriangleInequality] indexes a distance
// function that you know to be a true metric. [WithApproximation] allows
// NN-descent, where that is much quicker and a sample shows it to be accurate.
//
// # Limits
//
// A graph takes 24 bytes an edge, and building it up to three times as much. One
// that would exceed [WithMemoryLimit] is refused before it is allocated. A value
// of a distance function that is negative or not finite ends the search with an
// error naming its rows.
//
// More than k copies of one point list only each other. Package
// [github.com/skeleton/skeleton/neighbors/sample] merges such copies, and
// chooses k.
package neighbors
