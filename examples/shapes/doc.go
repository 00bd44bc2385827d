// Package shapes generates point clouds around known graphs, for examples and
// tests.
//
// Start from a [Figure], the hidden graph: [Line], [Ring], [Y], [Cross],
// [Theta], [FigureEight], [Glyph], [Random] or [TaperingTree], several of them
// with [Beside], or your own. The fixed figures lie in the plane and are about 2
// units across. Then sample it with [Figure.Noisy], [Figure.Tubes] or
// [Figure.Pixels]:
//
//	cloud := shapes.Theta().Noisy(2000, 0.03, seed)
//
// [Cloud.WithBackground] and [Cloud.Lifted] make a cloud harder. [Blob] and
// [SwissRoll] are clouds that are not thin.
//
// A [Cloud] holds its figure, so the true components, loops, tips and geometry
// come with the points. The same arguments always give the same cloud. Counts
// and dimensions below the least that makes sense are raised to it. A figure that
// is not valid, a spread that is negative or not finite, or a size past
// [metric.DefaultMemoryLimit] gives a cloud with no points and the reason in Err.
package shapes
