// Package npy reads NumPy's NPY arrays and NPZ archives, and writes NPY.
//
// It reads versions 1 to 3, in C or Fortran order and either byte order, of
// booleans, integers, floats of 16 to 64 bits, and records of those. An array
// of one dimension is a single column. Object arrays are refused, so reading a
// file never runs a pickle.
package npy
