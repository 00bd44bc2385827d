// Package plot draws skeletons and embeddings as SVG, PNG or PDF.
//
// Each kind of picture is a function that returns a [Panel], and [Save] draws
// one or several of them:
//
//	err := plot.Save(ctx, "out.png", plot.Skeleton(g, points))
//
// A panel only notes what to draw. The work is done, and any error reported,
// when it is saved, so its data must not change until then. A [Figure] sets the
// width and the grid, and writes to a stream.
//
//   - [Skeleton] and [Diagram] show a skeleton, and what its simplification kept.
//   - [Scatter] shows any points. [WithLines] and [WithEdges] draw over them.
//   - [Shepard], [CheckViz], [Compression], [Stretching] and [Proximity] show
//     where an embedding misleads.
//   - [UMatrix], [Connections], [Similarity] and [NeuronDistances] show a
//     self-organising map.
//
// Axes are equal. 3-D data is seen from its widest side, data of more dimensions
// along its principal axes, and longitude and latitude as a map. In SVG and PDF,
// a crowd of points or lines is one embedded image, so files stay small.
package plot
