// Package pcd reads the Point Cloud Library's PCD files, in the ascii, binary
// and binary_compressed encodings.
package pcd
