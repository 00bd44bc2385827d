// Package quality says how far an embedding can be trusted, and where.
//
// Every function compares two spaces with the same rows: the input, and the
// output of any method. [Summarize] gives the usual figures at once.
//
// A map can mislead in two ways. It shows false neighbours, rows drawn together
// that are far apart, which lowers its trustworthiness and precision. And it
// tears, drawing neighbours apart, which lowers its continuity and recall.
//
//   - [Ranks] measures both by the order of distances, overall and at each row.
//   - [CoRanking] does so for every size of neighbourhood.
//   - [Retrieval] measures both as smoothed precision and recall.
//   - [Stress] compares the distances themselves, and [Distortion] shows where
//     they shrink and grow.
//   - [Shepard] and [Proximity] give distances to draw.
//
// Ranks, CoRanking, Retrieval and Stress look at every pair of rows, in memory
// proportional to the number of rows. [WithSample] makes them estimate instead.
// Of two rows at the same distance, the lower counts as nearer.
package quality
