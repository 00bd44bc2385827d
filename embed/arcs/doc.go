// Package arcs turns the chains of a Reeb graph into curves.
//
// [Trace] joins the centroids of the level sets along each chain. From there a
// [Drawing] can go three ways:
//
//   - [Drawing.Smooth] averages each curve with its ends fixed, as Ge et al. do.
//   - [Drawing.Fit] centres the curves in the points, moves junctions to where
//     the branches meet and tips to the ends, and prunes the stubs and loops
//     that do not stand out from the width of the data.
//   - [Drawing.Tidy] prunes by geodesic lengths and widths alone, for when the
//     coordinates only illustrate the data.
//
// [Drawing.Layout] reads the result.
package arcs
