// Package obj reads the vertices of Wavefront OBJ files, and writes a skeleton
// as OBJ vertices and lines.
package obj
