// Package mtx reads MatrixMarket files of real numbers, dense or sparse, as a
// table or as the edges of a graph.
package mtx
