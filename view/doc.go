// Package view writes a skeleton and its points as one HTML file, which needs
// no network and no WebGL.
//
//	err := view.Save(ctx, "out.html", g, points, view.WithLabels("cell type", types))
//
// The page pans, zooms and rotates. It colours the points by arc, by distance
// along the skeleton from a clicked root, or by the labels and values given, and
// shows the measurements of the arc under the pointer.
//
// A slider, linked to the persistence diagram, steps through levels of detail
// and names the option that gives each. The levels are computed here by
// [skeleton.Graph.Resimplify], so a skeleton loaded from a file has only its own.
//
// Data of more than three dimensions is shown along its principal axes, or in the
// embedding given to [skeleton.WithEmbedding]. The page then states the
// trustworthiness of that view, and can show where it misleads.
//
// For SVG, PNG and PDF, see package [github.com/skeleton/skeleton/view/plot].
package view
