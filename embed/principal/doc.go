// Package principal fits curves and graphs through the middle of points.
//
//	HastieStuetzle   one smooth curve, each place on it the mean of the rows that project there
//	PolygonalLine    one curve of few segments, grown until more would fit only noise
//	KeglGraph        the strokes of a 2-D shape, from its thinned image
//	Ridge            the points themselves, moved onto the ridges of their density
//
// Each is a struct whose zero value works, with the [embed.Settings] of any other
// method, though Dim is not used. They average rows, so they take points at their
// Cartesian places and measure straight lines; Start and the results are in those
// coordinates.
//
// A curve is a local fit: it starts straight, or from Start, and will not find
// its way round a spiral or into a branch. Package skeleton finds such shapes,
// and its options WithRidge and WithPrincipalArcs combine the two approaches.
package principal
