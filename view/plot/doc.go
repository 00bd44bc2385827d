// Package plot draws skeletons and embeddings as SVG, PNG or PDF.
//
// Each kind of picture is a function that returns a [Panel], and [Save] draws
// one or several of them:
//
//	err := plot.Save(ctx, "out.png", plot.Skeleton(g, points))
//
// A panel only notes what to draw. The work is done, and any error reported,
// when it is saved, so its data must not change until then.
package plot
