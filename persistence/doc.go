// Package persistence measures the features of a Reeb graph and removes the
// small ones.
//
// A feature is a component, a branch or a loop, and its persistence is the
// range of heights that it spans. [Diagram] lists them all. [Simplify] removes
// those below one threshold. [Denoise] needs no threshold: it removes those
// that the local spacing of the sample explains.
//
// A feature is removed by gluing: its vertices are merged, by height, with
// those of the path beside it. The result is a Reeb graph on the same vertices,
// so every point keeps a place on it.
package persistence
