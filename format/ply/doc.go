// Package ply reads the vertices of PLY files, in ASCII and in both byte orders,
// and writes a skeleton as PLY vertices and edges.
package ply
