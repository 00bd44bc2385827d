// Package metric describes what a user has: [Points], a distance [Matrix] or a
// distance [Func]. Each is a [Space], which is all that later stages ask for.
//
// Constructors check their input and report the row or column at fault. A Space
// does not change once made, and is safe for concurrent use. [NewFlat] and
// [NewCondensed] keep the slice that they are given; the others copy.
//
// Points are Euclidean until [Points.WithMetric] gives them another [Metric].
package metric
