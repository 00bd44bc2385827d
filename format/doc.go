// Package format reads the files that people have, and writes skeletons in
// formats that their other tools open.
//
//	in, err := format.Open(ctx, "tree.ply", format.Options{})
//	g, err := in.Extract(ctx)
//	err = format.Save(ctx, "tree.swc", g, in.Notes())
//
// [Open], [Load] and [Save] choose a format by the file's extension, and see
// through gzip. [Read] and [WriterFor] do the same for streams. Each format also has
// a package of its own below this one.
//
// # Reading
//
// An [Input] holds points, from a table (CSV, TSV, XYZ), NPY, NPZ, PLY, LAS, PCD,
// OFF, OBJ, SWC, GPX, GeoJSON, MatrixMarket, PNG or JPEG. With Options.As it
// holds a distance matrix or a graph instead. Longitude and latitude are
// measured on the sphere. Nothing is allocated on the word of a header alone.
//
// The pixels of a picture are points too, with y growing downwards:
//
//	in, err := format.Open(ctx, "photo.jpg", format.Options{Pixels: format.EdgePixels})
//
// # Writing
//
// JSON holds all of a skeleton, and [Load] reads it back. GraphML, DOT, GeoJSON,
// SWC, PLY, OBJ and CSV hold what their readers can use. A file is replaced only
// once its successor is complete.
package format
