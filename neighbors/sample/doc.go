// Package sample decides which points take part in a skeleton, and at what
// scale they are joined.
//
// [New] makes every choice from the data. It merges duplicates, sets outliers
// aside, joins the rest into a graph, and records the local spacing by which
// later stages tell features from noise. [FromGraph] measures the spacing of a
// graph that is already made.
//
// [Net] and [Landmarks] pick evenly spread subsets.
package sample
