// Package picture turns a PNG, a JPEG or an image.Image into points: the ink or
// silhouette of a drawing, or the edge pixels of a photograph.
//
// A point is the column x and the row y of a pixel, counted from the top left
// corner, so y grows downwards. Points come in the order of a scan. A JPEG is
// first turned upright, as its EXIF data say.
package picture
