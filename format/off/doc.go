// Package off reads the vertices of OFF meshes and point clouds, with or without
// colours and normals, and in any dimension (nOFF).
package off
