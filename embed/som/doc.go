// Package som learns the topology of data from prototypes: a few points that
// compete to stand for the rows near them.
//
// # Maps
//
// [SOM] is Kohonen's self-organising map, whose prototypes, or neurons, sit on
// a fixed grid. [SOM.Train] returns a [Map]. [Map.Match] lays any points on it,
// and the two give the numbers behind the usual views:
//
//	Map.UMatrix            where the map is stretched over empty space
//	Map.Similarity         like colours for like neurons
//	Map.DistancesFrom      how far each neuron is from a chosen one
//	Matches.Connections    the induced Delaunay graph, weighted as CONN
//	Matches.Overlay        a neighbour graph of the rows, between their neurons
//
// [XOM] and [NEXOM] turn the map around: each row is a neuron, moving in the
// picture. They need only dissimilarities, which need not be a metric. All three
// are an [embed.Method].
//
// # Networks
//
// [TRN] and [GaussianGraph] learn the edges too, and return a [Network]. Pass
// its Graph to skeleton.ExtractGraph, or to complex.Flag and package reeb.
// [InducedDelaunay] joins prototypes of your own.
//
// Every method is a struct whose zero value works. All but XOM and NEXOM average
// rows, so they take points at their Cartesian places and measure straight lines.
package som
